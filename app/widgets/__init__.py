"""What people click and type in. Each is drawn from plain values, anew in every frame."""
