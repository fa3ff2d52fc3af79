"""Frames into sightings. Knows no rule of any game, and no device."""
