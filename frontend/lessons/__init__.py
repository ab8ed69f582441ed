"""Games that teach: a first game, and the positions of the strategy page."""
