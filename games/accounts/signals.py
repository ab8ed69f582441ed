"""What the apps above need to hear about players."""

from django.dispatch import Signal

guest_merging = Signal()
"""A guest signed in. Move all that `guest` owns to `player`: the guest is deleted next."""
