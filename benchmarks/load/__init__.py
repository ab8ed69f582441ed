"""Load through real sockets, on Spiderweb and on boardgame.io in the same run."""
