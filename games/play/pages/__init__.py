"""The pages that start a game."""
