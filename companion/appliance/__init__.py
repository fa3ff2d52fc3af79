"""The box on real devices: wiring them up, running with them, and checking them."""
