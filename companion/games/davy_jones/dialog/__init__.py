"""What the box says and asks during a game of Davy Jones."""
