"""One visitor sends the dearest requests that the limits allow, many at once, while another plays.

python -m benchmarks.floods [--seconds 2] [--at-once 40] [--postgres] [NAME ...]

It exits with 1 if any move waits too long. The rate limits are on.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from itertools import cycle
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from benchmarks import seed
from benchmarks.bystander import TARGET_MS, Bystander
from tests.support.server import Server
from tests.support.services import Postgres, wait_until
from tests.support.visitor import Visitor
lazy from benchmarks.seeding import logs
lazy from games.accounts.models import Player
lazy from games.events import entrants
lazy from games.events.models import Event

_HISTORY = 1000
_ENTRANTS = 200
_BURST = 400

type Request = Callable[[], object]
"""Gives a word or a status for the answer."""


def requests_of(hog: Visitor) -> dict[str, Request]:
    player = Player.objects.get(name="Hog")
    logs.add_history(player, _HISTORY)
    over, open_ = (logs.add_longest_game(player, finished=each).key for each in (True, False))
    race = hog.create(f"/games/{over}/challenge/take/")
    hard = hog.new_game(4, deal=1748)
    without_par = cycle([hog.new_game(4, deal=number) for number in range(1, 21)])

    event = hog.create("/events/new/", name="Flood", rounds=3, suits=1, plays="off")
    for number in range(_ENTRANTS):
        entrants.join(Event.objects.get().pk, Player.objects.create(name=f"Guest {number}"))

    def get(path: str) -> Request:
        return lambda: hog.get(path).status_code

    def post(path: str, **fields: object) -> Request:
        return lambda: hog.post(path, **fields).status_code

    def socket(path: str, question: str = "") -> Request:
        def request() -> object:
            with suppress(ConnectionClosed), closing(hog.socket(path)) as line:
                answer = line.receive()
                answer = line.do(question) if question else answer
                return answer.get("code", answer["type"])
            return "closed"

        return request

    def burst(path: str, message: dict[str, object]) -> Request:
        def request() -> object:
            with suppress(ConnectionClosed), closing(hog.socket(path)) as line:
                line.receive()
                for _ in range(_BURST):
                    line.send(message)
                answers = [line.receive() for _ in range(_BURST)]
                return answers[-1].get("code", answers[-1]["type"])
            return "closed"

        return request

    return {
        "home": get("/"),
        "my-games": get("/games/?page=40"),
        "profile": get(f"/players/{player.key}/"),
        "players": get("/players/?q=a"),
        "boards": get("/leaderboards/"),
        "watch": get("/watch/"),
        "solver-film": get("/watch/solver/4/frames/"),
        "health": get("/healthz"),
        "long-frames": get(f"/games/{over}/frames/"),
        "long-export": get(f"/games/{over}/export/"),
        "long-review": post(f"/games/{over}/review/"),
        "long-practice": post(f"/games/{over}/practice/", frame=9990),
        "long-challenge": post(f"/games/{over}/challenge/take/"),
        "long-race-page": get(f"/races/{race}/"),
        "long-race-socket": socket(f"/ws/races/{race}/"),
        "long-socket": socket(f"/ws/games/{open_}/"),
        "long-give-up": post(f"/games/{over}/give-up/"),
        "long-reloads": burst(f"/ws/games/{open_}/", {"do": "deal", "seq": 10**6}),
        "refusals": burst(f"/ws/games/{hard}/", {"do": "redo", "seq": 0}),
        "event-start": post(f"/events/{event}/start/"),
        "event-page": get(f"/events/{event}/"),
        "event-results": get(f"/events/{event}/results.csv"),
        "event-socket": socket(f"/ws/events/{event}/"),
        "hints": socket(f"/ws/games/{hard}/", "hint"),
        "searches": socket(f"/ws/games/{hard}/", "solve"),
        "pars": lambda: hog.get(f"/games/{next(without_par)}/par/").status_code,
        "new-games": post("/games/new/", suits=4),
        "pasted-cards": post("/games/new/", suits=4, cards="x " * 30_000),
        "bots": post("/races/bot/", suits=4),
        "race-now": post("/races/now/", suits=4),
        "sign-ins": post("/accounts/email/", password=seed.PASSWORD),
        "download": post("/accounts/download/"),
    }


def flood(request: Request, seconds: float, at_once: int) -> Counter[object]:
    until = time.monotonic() + seconds

    def repeat(_: int) -> list[object]:
        answers = [request()]
        while time.monotonic() < until:
            answers.append(request())
        return answers

    with ThreadPoolExecutor(at_once) as threads:
        return Counter(each for answers in threads.map(repeat, range(at_once)) for each in answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("--at-once", type=int, default=40)
    parser.add_argument("--postgres", action="store_true")
    options, slowest = parser.parse_args(), 0.0
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Postgres()).url if options.postgres else ""
        seed.set_up(folder, url)
        server = stack.enter_context(Server(folder, DATABASE_URL=url, SPIDER_RATE_LIMITS="on"))
        wait_until(lambda: "The solver is ready." in server.log(), 600)
        requests, bystander = requests_of(server.visitor().sign_up("Hog")), Bystander(server.url)
        stack.callback(bystander.close)
        print("| Flood | Answers | Moves | Median ms | Slowest ms |\n|---|---|--:|--:|--:|")
        for name in options.names or requests:
            with bystander.playing() as waits:
                answers = flood(requests[name], options.seconds, options.at_once)
            told = ", ".join(f"{times} × {answer}" for answer, times in answers.most_common())
            figures = f"{len(waits)} | {waits[len(waits) // 2]:.0f} | {waits[-1]:.0f}"
            print(f"| {name} | {told} | {figures} |", flush=True)
            slowest = max(slowest, waits[-1])
    print(f"\nSlowest move: {slowest:.0f} ms, against a target of {TARGET_MS}.")
    sys.exit(slowest > TARGET_MS)


if __name__ == "__main__":
    main()
