"""Saved games: lists, replays, reviews and exports."""
