"""The pages: the demo, the handset for a laptop, the phone view and the table view."""
