"""The first game: the last two runs of a game, which meet every rule once."""

from django.utils.translation import gettext_lazy as _

from frontend.lessons.lesson import Goal, Lesson, Setting, Step

_SHOWN = (
    Step(
        (1, 5, 1),
        _("A card goes on the next higher one. Drag the 6 to the 7, or press each in turn."),
    ),
    Step(
        (5, 1, 2),
        _("A card turned up. One suit in order moves together: take the 7 and 6 to the 8."),
    ),
    Step((8, 1, 1), _("Another suit will do as well. Put the red 5 on the black 6.")),
    Step("deal", _("With no good move left, press Deal for a new card on every column. Try it.")),
    Step(
        (1, 4, 2),
        _("Mixed suits cannot move together. Free the spades: take the red 5 and 4 to the red 6."),
    ),
    Step((7, 1, 3), _("Now the black 5, 4 and 3 fit on their own 6. That empties a column.")),
    Step(
        (3, 7, 2), _("An empty column takes any card, even a King. Move the King and Queen there.")
    ),
)

FIRST_GAME = Lesson(
    name="first-game",
    title=_("Your first game"),
    setting=Setting(
        "KH QH | [8S] 6S | TH | [JS] KS | 7H | [TS] 7S | 2S | 5S 4S | [3H] 5H | 9H",
        stock=1,
        runs="SHSHSH",
        suits=2,
        next_row="JH 4H AS QS 6H 9S AH 3S 2H 8H",
    ),
    goal=Goal(completed=2),
    steps=(
        *(step._replace(pointed=True) for step in _SHOWN),
        Step(
            (3, 7, 1), _("Your turn. Build the spades on that King, all the way down to the Ace.")
        ),
        *map(Step, [(5, 7, 2), (1, 7, 6), (6, 8, 1), (6, 7, 1), (2, 7, 1)]),
        Step(
            (2, 0, 1),
            _("A run from King to Ace leaves the table. Eight runs win, so only one is left."),
        ),
        *map(Step, [(9, 0, 2), (4, 0, 4), (8, 0, 3)]),
    ),
)
