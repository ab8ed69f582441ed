"""A package, so that the servers of its `cluster` fixture stop when its tests are over."""
