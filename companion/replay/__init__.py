"""Runs a recording through the real recogniser and dialogs again."""
