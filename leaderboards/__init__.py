"""Daily deals, standings, records and player statistics."""
