"""Times socket actions and forms one at a time, on a small input and on a large one.

python -m benchmarks.actions [--tries 3] [--postgres]
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import choice, randint
from statistics import median

from benchmarks import seed
from tests.support.server import Server
from tests.support.services import Postgres, wait_until
from tests.support.visitor import Socket, Visitor
lazy from benchmarks.seeding import logs
lazy from games.accounts.models import Player
lazy from games.events import entrants
lazy from games.events.models import Event

_MOVES, _ENTRANTS = 40, 200

type Row = tuple[str, Callable[[bool], float]]
"""A name, and what makes one try, on the large input or not, and gives its seconds."""


def _seconds(call: Callable[[], object]) -> float:
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def _game(ada: Visitor, large: bool, *, finished: bool = False) -> str:
    """Random moves on a random four-suit deal, or the longest game that there can be."""
    if large:
        return logs.add_longest_game(Player.objects.get(name="Ada"), finished=finished).key
    table = ada.table(key := ada.new_game(4, deal=randint(10**6, 10**9)))
    for _ in range(_MOVES):
        table.do(choice([*table.state["legal"], *["deal"] * table.state["can_deal"]] or ["undo"]))
    if finished:
        table.do("resign")
    table.close()
    return str(key)


def _socket_actions(ada: Visitor) -> Iterator[Row]:
    def answered(table: Socket, action: str) -> None:
        assert (answer := table.do(action))["type"] != "rejected", answer

    def ask(action: str, large: bool) -> float:
        table = ada.table(_game(ada, large))
        return _seconds(partial(answered, table, action))

    yield "Open a game's socket", lambda large: _seconds(partial(ada.table, _game(ada, large)))
    for action in ("pause", "undo", "restart", "resign", "outlook", "hint", "solve"):
        yield f"`{action}`", partial(ask, action)


def _finished_games(ada: Visitor) -> Iterator[Row]:
    def get(path: str) -> None:
        ada.get(path).raise_for_status()

    def review(path: str) -> None:
        ada.post(path)
        wait_until(lambda: ada.get(path).json()["state"] == "done")

    def use(action: Callable[[str], object], page: str, large: bool) -> float:
        return _seconds(partial(action, f"/games/{_game(ada, large, finished=True)}/{page}/"))

    yield "A replay's frames", partial(use, get, "frames")
    yield "Export", partial(use, get, "export")
    yield "A whole review", partial(use, review, "review")
    yield "Practise a position", partial(use, partial(ada.create, frame=9), "practice")
    yield "Race a recording", partial(use, ada.create, "challenge/take")


def _events(ada: Visitor) -> Iterator[Row]:
    def use(action: Callable[[str], object], page: str, large: bool) -> float:
        key = ada.create("/events/new/", name="Friday", rounds=3, suits=1, plays="off")
        event = Event.objects.get(key=key).pk
        for number in range(_ENTRANTS if large else 2):
            entrants.join(event, Player.objects.create(name=f"Guest {number}"))
        seconds = _seconds(partial(action, f"/events/{key}/{page}"))
        ada.create(f"/events/{key}/end/")
        return seconds

    yield "Start an event's round", partial(use, ada.create, "start/")
    yield "End an event", partial(use, ada.create, "end/")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=3)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres()).url if options.postgres else ""
        seed.set_up(folder, url)
        server = stack.enter_context(Server(folder, DATABASE_URL=url))
        wait_until(lambda: "The solver is ready." in server.log(), 600)
        ada = server.visitor().sign_up("Ada")
        print("| Median, in ms | Small | Large |\n|---|--:|--:|")
        for name, once in (*_socket_actions(ada), *_finished_games(ada), *_events(ada)):
            times = (median(once(large) for _ in range(options.tries)) for large in (False, True))
            print(f"| {name} |", *(f"{1000 * each:,.0f} |" for each in times), flush=True)


if __name__ == "__main__":
    main()
