"""Boards and profiles, and the tally that keeps them."""
