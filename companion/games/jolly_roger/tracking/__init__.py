"""Sightings of tags into moves."""
