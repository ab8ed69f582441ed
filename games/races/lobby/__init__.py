"""Before a race: seats, codes, the start and rematches."""
