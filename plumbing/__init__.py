"""What any program needs: errors, safe writes, the per-user folder, settings and flags."""
