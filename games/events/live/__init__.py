"""The event socket, and what a worker holds in memory to serve it."""
