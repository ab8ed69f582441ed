"""A player's settings: one form, on a page of its own and over the table."""
