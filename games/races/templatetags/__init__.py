"""Template tags for the parts of races that other pages include."""
