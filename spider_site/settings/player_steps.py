"""What each app does with a player's rows, in the order in which it is done.

Rows that point at games are dealt with before the games, and records are counted after. A step
must bear being run twice.
"""

SIGN_IN_STEPS = [
    "games.events.players.move_entries",
    "games.races.players.move_seats",
    "games.dailies.players.move_attempts",
    "games.play.players.move_games",
    "leaderboards.players.take_in_guest",
]
"""`step(guest, player)` moves what a guest owns to the account that they signed in to. All run in
one transaction, with both players locked."""

RENAMING_STEPS = [
    "games.events.players.take_name",
    "games.races.players.show_name",
]
"""`step(player, name)`, in the transaction that stores the name. A `Refusal` undoes it."""

LISTING_STEPS = [
    "games.events.players.show_again",
    "games.races.players.turn_out_if_banned",
    "leaderboards.players.relist",
]
"""`step(player)`, after they signed up, were banned or had a ban lifted."""

LEAVING_STEPS = [
    "leaderboards.players.forget",
    "games.dailies.players.forget",
    "games.play.players.delete_own_games",
]
"""`step(player)` deletes what is bulky before the account goes, in short transactions of its own,
since on SQLite every move waits for the one that follows."""

DELETION_STEPS = [
    "games.events.players.forget",
    "games.races.players.forget",
    "leaderboards.players.forget",
    "games.dailies.players.forget",
    "games.play.players.delete_own_games",
    "games.play.players.resign_kept_games",
]
"""`step(player)` removes what is theirs alone, and takes them out of anything under way. All run in
one transaction, with the player locked."""

CLEARING_STEPS = [
    "games.events.players.forget_idle_guests",
    "leaderboards.players.forget_results",
    "games.dailies.players.forget_all",
    "games.play.players.delete_untouched_games",
]
"""`step(player_ids)` deletes those rows of idle guests that hold nothing worth keeping. A guest to
whom any row still refers afterwards is kept."""

DOWNLOAD_STEPS = [
    "games.events.players.own_data",
    "games.dailies.players.own_data",
    "leaderboards.players.own_data",
    "games.races.players.own_data",
    "games.archive.players.own_data",
]
"""`step(player)` gives sections of their data, such as `{"races": [...]}`, fit for JSON. A long
list may come as an iterator of its batches."""
