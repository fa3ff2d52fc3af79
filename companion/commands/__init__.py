"""Each command is a module with a click command named `command`, and its heavy imports inside that."""
