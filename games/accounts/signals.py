"""What the apps above need to hear about players."""

from django.dispatch import Signal

guest_merging = Signal()
"""A guest signed in. Move all that `guest` owns to `player`: the guest is deleted next."""

player_leaving = Signal()
"""`player_deleting` comes next. Delete what is bulky now, in short transactions of your own, since
on SQLite every move waits for that one."""

player_deleting = Signal()
"""`player` is deleting their account, in a transaction. Remove what is theirs alone, and take them
out of anything under way. Their Player row stays, anonymised, for what they share with rivals."""

data_requested = Signal()
"""`player` is downloading their data. Return a dict of sections, such as `{"races": [...]}`, that
msgspec can encode as JSON."""

guests_clearing = Signal()
"""The guests `player_ids` have been away for long. Delete those of their rows that hold nothing
worth keeping. A guest to whom any row still refers afterwards is kept."""
