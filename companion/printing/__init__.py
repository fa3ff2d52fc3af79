"""Everything on paper: the print-and-play set, stickers for the boxed game, and the rules."""
