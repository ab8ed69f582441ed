"""Runs Daphne: one worker, or several under a supervisor."""
