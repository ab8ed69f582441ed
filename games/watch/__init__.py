"""Watching: the live list and the TV view."""
