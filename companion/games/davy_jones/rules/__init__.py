"""The rules of Davy Jones, as pure functions from a table and a line of the record to the next table."""
