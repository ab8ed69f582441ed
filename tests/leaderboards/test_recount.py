"""After a random history, every board and statistic equals a plain count of what was played.

The count reads only the test's own diary, and shares no code with what it checks.
"""

from dataclasses import astuple, dataclass
from datetime import date, datetime, timedelta
from random import Random

import pytest

from games.accounts import services as accounts
from games.accounts.lifecycle import deletion
from games.accounts.lifecycle.signing_in import sign_in
from games.accounts.models import Player, User
from games.dailies.models import Daily
from games.play.models import Game
from games.play.sweeps import expire_overdue_games
from leaderboards import boards, dailies, ranking, statistics, tally
from tests.leaderboards import stories
from tests.support.factories import guest, member

SUITS = (1, 2)


@dataclass
class Played:
    game: Game
    owner: int
    kind: str
    suits: int
    began: datetime
    ended: datetime | None = None
    won: bool = False
    seconds: int = 0
    paused: int = 0
    undos: int = 0
    ruling: str = ""

    @property
    def moves(self):
        return len(stories.known(self.suits)["moves"]) + self.undos

    @property
    def day(self):
        return self.began.date()


class History:
    def __init__(self, seed, clock):
        self.random, self.clock, self.diary = Random(seed), clock, []
        self.players = [*(member(f"member{n}") for n in range(4)), guest(), guest(), guest()]
        clock.set("2026-03-28 09:00")  # a week and then a month end soon

    def step(self):
        self.clock.advance(minutes=self.random.choice([15, 15, 20, 30, 200]))
        expire_overdue_games()
        for each in self.diary:
            closes = each.began.replace(hour=1, minute=0, second=0) + timedelta(days=1)
            if each.kind == "daily" and not each.ended and self.clock.now >= closes:
                each.ended = closes
        steps = {self.daily: 45, self.solo: 25, self.resume: 5, self.rule: 6, self.merge: 6}
        steps |= {self.sign_up: 1, self.ban: 2, self.delete: 1, tally.tally_all: 15}
        self.random.choices(list(steps), list(steps.values()))[0]()

    def pick(self, guests=None):
        fitting = [each for each in self.players if guests in (None, each.is_guest)]
        return self.random.choice(fitting)

    def daily(self):
        player, suits = self.pick(), self.random.choice([1, 1, 1, 2])
        game = dailies.start(player, suits)
        if all(each.game != game for each in self.diary):
            self.play(Played(game, player.pk, "daily", suits, self.clock.now))

    def solo(self):
        player, suits = self.pick(), self.random.choice([1, 1, 2])
        kind = self.random.choice(["ranked"] * 5 + ["assisted", "practice"])
        terms = {} if kind == "ranked" else {"ranked": False, kind: True}
        self.play(
            Played(stories.solo(player, suits, **terms), player.pk, kind, suits, self.clock.now)
        )

    def play(self, played):
        self.diary.append(played)
        outcome = self.random.random()
        if outcome < 0.15:
            stories.touch(played.game)
            return
        played.seconds = self.random.choice([5, 120, 120, 120, 200, 200, 480])
        played.ended = played.began + timedelta(seconds=played.seconds)
        if outcome < 0.3:
            stories.lose(played.game, played.seconds)
            return
        played.won, played.undos = True, self.random.choice([0, 0, 1, 2])
        played.ruling = "held" if played.seconds == 5 else ""
        stories.win(played.game, played.seconds, played.undos)

    def resume(self):
        if waiting := [each for each in self.diary if each.kind == "ranked" and not each.ended]:
            played = self.random.choice(waiting)
            played.ended = self.clock.now + timedelta(seconds=60)
            played.won, played.seconds = True, (played.ended - played.began).total_seconds()
            played.paused = played.seconds - 60
            stories.win(played.game, 60)

    def rule(self):
        if wins := [each for each in self.diary if each.won and each.kind in ("daily", "ranked")]:
            played = self.random.choice(wins)
            played.ruling = self.random.choice(["approved", "hidden"])
            tally.rule(Game.objects.filter(pk=played.game.pk), played.ruling)

    def replace(self, player, newcomer):
        self.players[self.players.index(player)] = newcomer

    def merge(self):
        visitor, player = self.pick(guests=True), self.pick(guests=False)
        for each in self.diary:
            each.owner = player.pk if each.owner == visitor.pk else each.owner
        self.replace(visitor, guest())
        sign_in(player.user, visitor)

    def sign_up(self):
        visitor = self.pick(guests=True)
        self.replace(visitor, guest())
        self.players.append(sign_in(User.objects.create_user(f"u{visitor.pk}"), visitor))

    def ban(self):
        player = self.pick(guests=False)
        accounts.set_banned(player, not player.banned)

    def delete(self):
        player = self.pick(guests=False)
        self.diary = [each for each in self.diary if each.owner != player.pk]
        self.replace(player, member(f"after{player.pk}"))
        deletion.delete(player)

    def tries(self, player, suits):
        """Solo games on fresh deals and the first start of each daily, in the order begun."""
        own = [e for e in self.diary if (e.owner, e.suits) == (player.pk, suits)]
        first = {each.day: each for each in reversed(own) if each.kind == "daily"}
        return [e for e in own if e.kind in ("ranked", "assisted") or e is first.get(e.day)]


def counts(played):
    return played.won and played.kind != "assisted" and played.ruling not in ("held", "hidden")


def longest(flags):
    return max(map(len, "".join("x" if flag else " " for flag in flags).split(" ")))


def points(played):
    return 25 + round(75 * 2 ** -(played.seconds / (300 * played.suits)))


def check(board, figures, best=min):
    """`figures` has each listed player's figure, or nothing if they are not on this board."""
    figures = {player.pk: figure for player, figure in figures.items() if figure}
    places = {
        player: 1 + sum(other != own and best(other, own) == other for other in figures.values())
        for player, own in figures.items()
    }
    last = ranking.page(board, None, 1).last
    lines = [line for n in range(last) for line in ranking.page(board, None, n + 1).lines]
    found = [(line.place, line.row.player_id, getattr(line.row, board.field)) for line in lines]
    assert sorted(found) == sorted((places[each], each, figures[each]) for each in figures)
    assert [line.place for line in lines] == sorted(places.values())
    for player in Player.objects.filter(pk__in=figures):
        assert ranking.page(board, player, 1).own.place == places[player.pk]


def check_boards(history, suits):
    listed = [each for each in history.players if not each.is_guest and not each.banned]
    tries = {player: history.tries(player, suits) for player in listed}
    wins = {player: list(filter(counts, own)) for player, own in tries.items()}
    won_on = {p: {e.day: e for e in own if e.kind == "daily"} for p, own in wins.items()}
    calendar = [date(2026, 3, 28) + timedelta(days=n) for n in range(30)]

    for daily in Daily.objects.filter(suits=suits):
        day = {player: own[daily.day] for player, own in won_on.items() if daily.day in own}
        check(boards.daily(daily), {p: e.seconds * 1000 for p, e in day.items()})
        check(boards.daily(daily, "moves"), {p: e.moves for p, e in day.items()})
        unaided = {p: e.seconds * 1000 for p, e in day.items() if not e.undos}
        check(boards.daily(daily, "unaided"), unaided)
    periods = [("week", date(2026, 3, 23), 7), ("week", date(2026, 3, 30), 7)]
    periods += [("month", date(2026, 3, 1), 31), ("month", date(2026, 4, 1), 30)]
    for span, start, length in periods:
        totals = {
            player: sum(points(e) for day, e in own.items() if 0 <= (day - start).days < length)
            for player, own in won_on.items()
        }
        check(boards.points(suits, span, start), totals, max)
    fastest = {p: min((e.seconds * 1000 for e in own), default=0) for p, own in wins.items()}
    check(boards.fastest(suits), fastest)
    in_a_row = {player: longest(map(counts, own)) for player, own in tries.items()}
    check(boards.streaks(suits, "longest_wins"), in_a_row, max)
    days = {player: longest(day in own for day in calendar) for player, own in won_on.items()}
    check(boards.streaks(suits, "longest_days"), days, max)


def check_statistics(history, player):
    for found in statistics.statistics_of(player):
        own = [e for e in history.diary if (e.owner, e.suits) == (player.pk, found.suits)]
        games = [e for e in own if e.ended and e.kind != "practice" and e.ruling != "hidden"]
        outcomes = [e.won for e in sorted(games, key=lambda e: e.ended)]
        wins = [e for e in games if e.won and e.kind != "assisted"]
        assert astuple(found)[1:] == (
            len(games),
            sum(outcomes),
            min(((e.seconds - e.paused) * 1000 for e in wins), default=None),
            min((e.moves for e in wins), default=None),
            max((1300 - e.moves - e.undos for e in wins), default=None),
            [*outcomes[::-1], False].index(False),
            longest(outcomes),
        )


@pytest.mark.parametrize("seed", range(6))
def test_boards_and_statistics_equal_a_recount(clock, monkeypatch, seed):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 2)
    history = History(seed, clock)
    for _ in range(2):
        for _ in range(80):
            history.step()
        tally.tally_all()
        for suits in SUITS:
            check_boards(history, suits)
        for player in history.players:
            check_statistics(history, player)
            assert player.games.count() == sum(each.owner == player.pk for each in history.diary)
        Game.objects.update(tallied=False)  # all is tallied again in the second half
