"""Joins the shell to the devices: one queue, and one thread that owns all state."""
