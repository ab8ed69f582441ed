"""What an event comes to: its standings, and their download."""
