"""Clubs: their members, daily board, weekly events and seasons."""
