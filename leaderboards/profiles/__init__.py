"""A player's own figures, finding players, and following them."""
