"""From what the camera saw to what has changed on the table. Nothing here asks or judges."""
