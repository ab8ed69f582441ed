"""The exhaustive search that proves a position lost."""
