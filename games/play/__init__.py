"""Games: how they are dealt, played, stored and shown, and who may see them."""
