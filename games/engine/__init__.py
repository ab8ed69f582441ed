"""The rules of Spider: pure and immutable, with no Django and no I/O."""
