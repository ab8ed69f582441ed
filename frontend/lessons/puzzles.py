"""The positions of the strategy page. Tests search each for what is claimed of it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from frontend.lessons.lesson import Goal, Lesson, Setting, Step
from games.engine.table import Shift

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Puzzle(Lesson):
    idea: StrOrPromise
    answer: StrOrPromise
    trap: Shift
    """A tempting first move, after which the goal is out of reach."""

    @property
    def task(self) -> StrOrPromise:
        return self.steps[0].words


def _steps(task: StrOrPromise, first: Shift, *rest: Shift) -> tuple[Step, ...]:
    return (Step(first, task), *map(Step, rest))


PUZZLES = (
    Puzzle(
        name="free-moves",
        title=_("Make the free moves first"),
        idea=_(
            "Moving an 8 from one 9 to another costs nothing: it uncovers a 9 as it covers one. "
            "Taking an 8 off a face-down card uses a 9 up. So before you turn a card, look for "
            "the moves that you could take back, and make them while they are still there."
        ),
        setting=Setting(
            "#### TS 9S 8H | #### 9H | ##### 8S | ##### JH | #### KS | "
            "### 4H 3H | #### AS | #### 6H | ### 4S 3S | #### KH",
            stock=5,
            runs="",
            suits=2,
            shuffle=9,
        ),
        goal=Goal(turned=2),
        steps=_steps(_("Turn two cards."), (0, 1, 1), (0, 3, 2), (2, 3, 1)),
        trap=(2, 1, 1),
        answer=_(
            "The 8 of hearts steps across to its own 9. Now the 10 and 9 of spades can go to the "
            "Jack, and the 8 of spades follows them. Play the 8 of spades first, and you turn "
            "only one card."
        ),
    ),
    Puzzle(
        name="kings-last",
        title=_("Use an empty column many times, and fill it once"),
        idea=_(
            "An empty column that you get back has cost nothing, so go round the whole table "
            "with it. A King never comes out again until its run is complete or another column "
            "is empty. Let it be the last thing that goes in."
        ),
        setting=Setting(
            "#### 8S 7H | #### TH 9H | #### 4H 3S | #### QS 5S | | "
            "#### KS | #### KH AS | ### QH AH | #### 7S AS | ### JS AH",
            stock=4,
            runs="S",
            suits=2,
            shuffle=124,
        ),
        goal=Goal(turned=3),
        steps=_steps(
            _("Turn three cards."),
            *((0, 4, 1), (0, 1, 1), (4, 1, 1), (2, 4, 1), (2, 3, 1), (4, 3, 1), (5, 4, 1)),
        ),
        trap=(5, 4, 1),
        answer=_(
            "Park the 7, move the 8 to the 9, and put the 7 back on it. Do the same with the 3 "
            "and the 4. Only then give the column to the King."
        ),
    ),
    Puzzle(
        name="two-for-one",
        title=_("Spend one empty column to get two"),
        idea=_(
            "Cards that lie in rising order look hopeless, but an empty column turns them round. "
            "If no face-down card is under them, you get the column straight back, and the "
            "sorted cards give you a new place to build on."
        ),
        setting=Setting(
            "7H 8S 9H | | 6S 5S | ##### KS | #### QH 3H | "
            "### KH QS AS | ## JS 3S | ## JH AH | ## QS 3H | # 4H AS",
            stock=4,
            runs="SH",
            suits=2,
            shuffle=1,
        ),
        goal=Goal(empty=2),
        steps=_steps(_("Get two empty columns."), (0, 1, 1), (0, 1, 1), (0, 1, 1), (2, 1, 2)),
        trap=(3, 1, 1),
        answer=_(
            "Move the 9, the 8 and the 7 into the empty column, one by one. The 6 and 5 then "
            "fit on the 7. Moving the King would turn a card, but leave you no empty column."
        ),
    ),
    Puzzle(
        name="four-pieces",
        title=_("Each empty column doubles what you can carry"),
        idea=_(
            "Cards in falling order but mixed suits have to move in pieces. One empty column "
            "carries two pieces, two carry four, and three carry eight. Count the pieces before "
            "you start, so that you are not left halfway."
        ),
        setting=Setting(
            "### 9S 8H 7S 6H | | ### KH QH JH TH | ##### KS | | "
            "### JS 4H 3H | #### KH AS | ### QS 4S 3S | #### JH AH | #### KS 4H 3S",
            stock=4,
            runs="S",
            suits=2,
            shuffle=7,
        ),
        goal=Goal(turned=1, empty=2),
        steps=_steps(
            _("Turn a card, and have two empty columns again."),
            *((0, 1, 1), (0, 4, 1), (1, 4, 1), (0, 1, 1), (0, 2, 1)),
            *((1, 2, 1), (4, 1, 1), (4, 2, 1), (1, 2, 1)),
        ),
        trap=(3, 1, 1),
        answer=_(
            "Stack the 7 and 6 in one empty column, with the help of the other. Then the 8 can "
            "wait there while the 9 goes to the 10. Bring them all back in the same way."
        ),
    ),
    Puzzle(
        name="count-the-suit",
        title=_("Count a suit, then clear the way"),
        idea=_(
            "After each deal, look through a suit from King to Ace. If all thirteen are face up, "
            "list the cards that lie on them, and find each a place before you move any. One "
            "empty column holds many, if the highest goes in first."
        ),
        setting=Setting(
            "#### KH QH JH TH 9H QS | #### 3S | #### 7C 8H 7H 6H 5H JC | #### 8D 7S | "
            "#### 7D 4H 3H 2H AH TD | | ### 5C 4S 3D | #### KS 7C | #### JD 3C | ### 9S 7D",
            stock=4,
            runs="",
            suits=4,
            shuffle=3,
        ),
        goal=Goal(completed=1),
        steps=_steps(
            _("Complete the run of hearts."),
            *((0, 5, 1), (2, 5, 1), (4, 5, 1), (2, 0, 4), (4, 0, 4)),
        ),
        trap=(2, 5, 1),
        answer=_(
            "A Queen, a Jack and a 10 are in the way. They all fit in the empty column, in that "
            "order. Start with the Jack, and the Queen has nowhere to go."
        ),
    ),
    Puzzle(
        name="keep-the-run",
        title=_("Do not hurry to complete a run"),
        idea=_(
            "A long run is also a stepping stone: other cards can rest on its end for a moment. "
            "Once it has left the table, that place is gone. When a run is sure to be completed, "
            "ask first what else it can do for you."
        ),
        setting=Setting(
            "### KS QS JS TS 9S 8S 7S 6S | #### KD 5S 4S 3S 2S AS | #### 6H 5C | #### QH 7D | "
            "#### KC | ### JD 3H | ### JC 9H | #### 3D | ### QC AH | #### JH 9D",
            stock=4,
            runs="",
            suits=4,
            shuffle=2,
        ),
        goal=Goal(turned=2, completed=1),
        steps=_steps(
            _("Complete the run of spades, and turn two cards."),
            *((2, 0, 1), (2, 3, 1), (0, 3, 1), (1, 0, 5)),
        ),
        trap=(1, 0, 5),
        answer=_(
            "The 5 of clubs rests on the 6 of spades while the 6 of hearts goes to the 7, and "
            "then follows it. Complete the spades first, and the 5 is stuck."
        ),
    ),
)
