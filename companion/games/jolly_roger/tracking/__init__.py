"""Pictures into moves: `tracker` follows the cards, and `split` and `turn` explain what has become of them."""
