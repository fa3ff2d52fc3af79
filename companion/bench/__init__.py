"""The `bench` command: how fast the recogniser and the box are on this machine."""
