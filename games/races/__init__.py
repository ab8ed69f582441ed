"""Races: lobbies, places, ratings and recorded opponents."""
