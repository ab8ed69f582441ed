"""The deal of each day, and each player's one attempt at it."""
