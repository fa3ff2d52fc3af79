"""The three pages: the demo, the handset for a laptop, and the phone view."""
