"""The pages and forms of races."""
