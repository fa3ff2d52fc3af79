"""Scripts that measure for docs/figures.md. They are not in the wheel."""
