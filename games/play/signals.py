"""What the apps above need to hear about games."""

from django.dispatch import Signal

game_finished = Signal()
"""The game `game_id` was won or lost, and that is stored. A crash can lose this signal."""

run_completed = Signal()
"""The game `game_id`, which has a deadline and goes on, has a new run in its stored summary."""
