"""Replays recordings by version 0.1.0, whose presses answered other questions than this box asks."""
