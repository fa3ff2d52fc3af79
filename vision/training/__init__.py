"""Trains the card reader's two networks on rendered pictures. Needs the `train` extra, and npm for the art."""
