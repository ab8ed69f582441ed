"""A rating for each player in each pool: a suit count and a format."""
