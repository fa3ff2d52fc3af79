"""Everything on paper: the print-and-play set, stickers for the boxed game, and the rules."""

DESIGNERS = "Jolly & Roger is a game by Shaun Graham and Scott Huntington, published by Abacusspiele."
