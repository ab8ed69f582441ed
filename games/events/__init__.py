"""Events, which are an evening of races with standings, and the clubs that hold them."""
