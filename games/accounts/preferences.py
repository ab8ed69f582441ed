"""The settings that follow a player across devices."""

from typing import Literal

from msgspec import Struct


class Preferences(Struct, frozen=True):
    suits: Literal[1, 2, 4] = 1
    theme: Literal["auto", "light", "dark", "felt"] = "auto"
    four_colours: bool = False
    one_tap: bool = False
    sound: bool = False
    watchable: bool = True
    show_unseen: bool = False
    tips_seen: bool = False
