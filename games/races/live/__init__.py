"""A race as it runs: the feed, its roster, sockets and messages."""
