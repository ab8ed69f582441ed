"""Socket and thread plumbing that knows no cards."""
