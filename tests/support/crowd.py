"""Players who keep moving through a fault, and remember every move that was answered."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from websockets.exceptions import WebSocketException

from tests.support.services import wait_until

MOST_SECONDS = 240
MOST_ACTIONS = 9000


class Mover:
    def __init__(self, visitor, url, seed, pause):
        self.visitor, self.url, self.pause = visitor, url, pause
        self.key = visitor.new_game(2, deal=seed + 1)
        self.answered = {}
        """The columns of each state that was given as an answer, by seq."""
        self.rejections, self.notices, self.connections = [], [], 0
        self._random = random.Random(seed)

    def play(self, stop):
        give_up = time.monotonic() + MOST_SECONDS
        while not stop.is_set() and time.monotonic() < give_up:
            try:
                self._play_on_one_socket(stop)
            except OSError, WebSocketException:
                time.sleep(0.1)

    def _play_on_one_socket(self, stop):
        table = self.visitor.table(self.key, self.url)
        self.connections += 1
        assert table.state["seq"] >= max(self.answered, default=0), "an answered move was lost"
        while not stop.wait(self.pause) and table.state["seq"] < MOST_ACTIONS:
            state = table.state
            options = [*state["legal"], *["deal"] * state["can_deal"]] or ["undo"]
            answer = table.next_after(table.request(self._random.choice(options)))
            while answer["type"] == "saving":
                self.notices.append(answer["message"])
                answer = table.receive()
            if answer["type"] == "state":
                self.answered[answer["seq"]] = answer["columns"]
            else:
                self.rejections.append(answer["code"])


class Crowd:
    """Plays for as long as the `with` block lasts, spread over the servers."""

    def __init__(self, *servers, size=8, pause=0.02):
        self.server = servers[0]
        self.movers = [
            Mover(self.server.visitor(), servers[n % len(servers)].url, n, pause)
            for n in range(size)
        ]
        self._stop = Event()

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.movers))
        self._jobs = [self._threads.submit(mover.play, self._stop) for mover in self.movers]
        self.wait_for_moves()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._threads.shutdown()
        for job in self._jobs:
            job.result()

    def wait_for_moves(self, count=10):
        goals = [(mover, len(mover.answered) + count) for mover in self.movers]
        wait_until(lambda: all(len(mover.answered) >= goal for mover, goal in goals))

    def assert_all_answers_are_stored(self):
        stored = stored_tables(self.server, [mover.key for mover in self.movers])
        for mover in self.movers:
            assert mover.answered == {seq: stored[mover.key][seq] for seq in mover.answered}
            assert mover.rejections == []


_PRINT_TABLES = """
import itertools, msgspec
from games.engine import state
from games.play.stored import log, verification
from games.play.models import Game
tables = {}
for game in Game.objects.filter(key__in=%r):
    assert not verification.faults(game), verification.faults(game)
    actions = [logged.action for logged in log.read(game.pk)]
    states = itertools.accumulate(actions, state.apply, initial=state.start(game.deal.cards))
    tables[game.key] = [each.view.columns for each in states]
print(msgspec.json.encode(tables).decode())
"""


def stored_tables(server, keys):
    """Every table of these games, replayed from the server's database by another process."""
    return json.loads(server.shell(_PRINT_TABLES % keys))
