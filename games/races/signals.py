"""What the apps above need to hear about races."""

from django.dispatch import Signal

race_settled = Signal()
"""The race `race_id` is over and its places are stored. A crash can lose this signal, but not
the race's `ended_at`, which is committed with the places."""
