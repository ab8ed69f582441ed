"""Broadcasts to rooms of sockets, and who is in them, across workers."""
