"""The pages of dailies, boards and profiles."""
