"""The scenes and lessons of the network that finds hands."""
