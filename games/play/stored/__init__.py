"""How games lie in the database: written, read, packed and verified."""
