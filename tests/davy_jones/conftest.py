"""Tests of Davy Jones."""
