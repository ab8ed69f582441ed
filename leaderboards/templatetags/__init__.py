"""What other apps’ pages show of the boards."""
