"""The settings that follow a player across devices."""

from typing import Literal

from msgspec import Struct


class Preferences(Struct, frozen=True):
    suits: Literal[1, 2, 4] = 1
    undo: Literal["free", "none"] = "free"
    """Of the last solo game that was dealt with a choice."""
    theme: Literal["auto", "light", "dark", "felt"] = "auto"
    deck: Literal["classic", "large"] = "classic"
    back: Literal["web", "lattice", "fans", "stars"] = "web"
    felt: Literal["theme", "green", "blue", "wine", "slate"] = "theme"
    speed: Literal["slow", "normal", "fast", "off"] = "normal"
    four_colours: bool = False
    left_handed: bool = False
    hide_clock: bool = False
    one_tap: bool = False
    sound: bool = False
    vibration: bool = True
    watchable: bool = True
    show_unseen: bool = False
    ask_before_hint: bool = True
    tips_seen: bool = False
