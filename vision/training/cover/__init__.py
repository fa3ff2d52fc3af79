"""Training of the network that tells whether a card is covered."""
