"""Speed measurements. Run them on an otherwise idle machine; `docs/results.md` has the figures."""
