"""The public boards: which rows are on each, their places, and their pages."""
