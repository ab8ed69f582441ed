"""The game itself, from the rules at the bottom to races at the top."""
