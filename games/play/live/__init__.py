"""A game while a socket is open on it: the path of a move."""
