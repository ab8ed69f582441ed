"""Settings, URLs, the ASGI application and the commands that run a server."""
