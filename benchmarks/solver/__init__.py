"""The solver's benchmark, and the tuners that make its weights."""
