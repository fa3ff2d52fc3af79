"""Recordings: the frames that were judged, with the presses and their times."""
