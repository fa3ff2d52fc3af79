"""Taught faces: pictures that were shown once, and are found again by their print. The Joker is one."""
