"""Backups. One is a SQLite database, whichever database it was taken from.

So Django's own migrations bring an old backup up to date, and no second format needs to be kept.
"""
