"""The beam search that finds wins and plans hints: positions, their scores, and their moves."""
