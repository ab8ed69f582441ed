"""Template tags for pages of the apps below."""
