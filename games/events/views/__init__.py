"""The pages and forms of events and clubs."""
