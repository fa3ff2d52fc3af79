"""The rules: pure functions from a table and a move to the next table."""
