"""The referee: games, screens, records and the commands that run them."""
