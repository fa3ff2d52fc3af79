"""The print-and-play set, and the stickers for the boxed game."""
