"""Trains the card reader's three networks on rendered pictures. Needs the `train` extra, and npm for the art."""
