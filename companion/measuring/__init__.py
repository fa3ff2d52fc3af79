"""Scripts that measure accuracy and memory for docs/figures.md. They are not in the wheel."""
