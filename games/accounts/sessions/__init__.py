"""Sessions: where they are kept, whom they stand for, and what happens around them."""
