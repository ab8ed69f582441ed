"""Turns finished games into the rows that boards and profiles read."""
