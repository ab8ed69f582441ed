"""Hints: a planner that is given only what the player can see."""
