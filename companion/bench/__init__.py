"""Measures the product: its speed on this machine, and its accuracy on rendered tables."""
