"""Plays a random story on the site, and keeps a diary of it that owes nothing to our code."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from django.test import Client

from games.accounts.lifecycle import deletion
from games.accounts.lifecycle.signing_in import sign_in
from games.accounts.models import Player, User
from games.accounts.services import set_banned
from games.dailies import attempts
from games.play.models import Game
from games.play.sweeps import expire_overdue_games
from games.races.results import settling
from leaderboards.tally import intake
from tests.leaderboards import stories
from tests.races import racing
from tests.support.factories import guest, member


@dataclass
class Played:
    game: Game
    owner: Player
    kind: str
    """solo, daily, race or practice."""
    suits: int
    began: datetime
    strict: bool = False
    help: str = ""
    moved: bool = False
    ended: datetime | None = None
    won: bool = False
    undos: int = 0
    ruling: str = ""
    brought: bool = False
    place: int = 0

    @property
    def seconds(self):
        return round((self.ended - self.began).total_seconds())

    @property
    def moves(self):
        return len(stories.known(self.suits)["moves"]) + self.undos

    @property
    def day(self):
        return self.began.date()


class Story:
    def __init__(self, seed, clock):
        self.random, self.clock, self.diary = Random(seed), clock, []
        self.players = [*(member(f"member{n}") for n in range(3)), guest(), guest()]
        clock.set("2026-03-27 21:00")  # a week and then a month end soon

    def step(self):
        self.clock.advance(minutes=self.random.choice([15, 15, 20, 30, 90, 200, 500]))
        expire_overdue_games()
        for each in self.diary:
            closes = each.began.replace(hour=1, minute=0, second=0) + timedelta(days=1)
            if each.game.deadline and not each.ended and self.clock.now >= closes:
                each.ended = closes
        steps = {self.daily: 36, self.solo: 30, self.race: 6, self.resume: 10, self.rule: 4}
        steps |= {self.sign_in: 7, self.sign_up: 1, self.ban: 2, self.delete: 1}
        steps |= {intake.tally_all: 10, self.wait_for_midnight: 3}
        self.random.choices(list(steps), list(steps.values()))[0]()

    def pick(self, guests=None):
        fitting = [each for each in self.players if guests in (None, each.is_guest)]
        return self.random.choice([each for each in fitting if not each.banned] or fitting)

    def wait_for_midnight(self):
        self.clock.advance(minutes=(23 * 60 + 58 - self.clock.minute_of_day) % (24 * 60))
        self.daily()

    def daily(self):
        player, suits = self.pick(), self.random.choice([1, 1, 1, 2])
        game = attempts.start(player, suits)
        if all(each.game != game for each in self.diary):
            help = self.random.choice(["", "", "", "hint"])
            self.play(Played(game, player, "daily", suits, self.clock.now, help=help))

    def solo(self):
        player, suits = self.pick(), self.random.choice([1, 1, 2])
        ranked, strict = self.random.random() < 0.9, self.random.random() < 0.3
        terms = {"ranked": ranked, "practice": not ranked, "undo_rule": ["free", "none"][strict]}
        kind = "solo" if ranked else "practice"
        help = self.random.choice([""] * 7 + ["hint", "solver", "shown"])
        game = stories.solo(player, suits, **terms)
        self.play(Played(game, player, kind, suits, self.clock.now, strict, help))

    def play(self, played):
        self.diary.append(played)
        marks = {"hint": {"hints": 2}, "solver": {"assisted": True}}
        marks["shown"] = {"assisted": True, "shown": True}
        Game.objects.filter(pk=played.game.pk).update(**marks.get(played.help, {"hints": 0}))
        luck = self.random.random()
        played.moved = luck > 0.05
        if luck < 0.2:
            if played.moved:
                stories.touch(played.game)
            return
        seconds = self.random.choice([5, 120, 120, 120, 200, 200, 480])
        played.ended = played.began + timedelta(seconds=seconds)
        if luck < 0.3:
            stories.lose(played.game, seconds)
            return
        played.won, played.undos = True, 0 if played.strict else self.random.choice([0, 0, 1, 2])
        played.ruling = "held" if seconds == 5 and not played.help else ""
        stories.win(played.game, seconds, played.undos)
        self.clock.advance(seconds=seconds)

    def resume(self):
        if waiting := [e for e in self.diary if e.kind == "solo" and e.moved and not e.ended]:
            played = self.random.choice(waiting)
            played.won, played.ended = True, self.clock.now + timedelta(seconds=60)
            stories.win(played.game, 60)

    def race(self):
        """The first either finishes sooner, or gets further and gives up later."""
        first, second = self.random.sample([each for each in self.players if not each.banned], 2)
        race, finished = racing.race_of(first, second), self.random.random() < 0.5
        for place, player in [(2, second), (1, first)]:
            line = racing.LINE if finished else [*racing.LINE[: 60 // place**3], "resign"]
            game = racing.run(race, player, line, step_ms=1000 * place)
            self.diary.append(
                Played(game, player, "race", 1, race.starts_at, ended=game.played_at, place=place)
            )
        settling.settle(race.pk)

    def rule(self):
        if wins := [each for each in self.diary if each.won and each.kind in ("daily", "solo")]:
            played = self.random.choice(wins)
            played.ruling = self.random.choice(["approved", "hidden"])
            intake.rule(Game.objects.filter(pk=played.game.pk), played.ruling)

    def replace(self, player, newcomer):
        self.players[self.players.index(player)] = newcomer

    def sign_in(self):
        visitor, player = self.pick(guests=True), self.pick(guests=False)
        taken = {(e.day, e.suits) for e in self.of(player) if e.kind == "daily"}
        for each in self.of(visitor):
            each.owner, each.brought = player, True
            if each.kind == "daily" and (each.day, each.suits) in taken:
                each.kind = "practice"
        self.replace(visitor, guest())
        sign_in(player.user, visitor)

    def sign_up(self):
        visitor = self.pick(guests=True)
        self.replace(visitor, guest())
        self.players.append(sign_in(User.objects.create_user(f"u{visitor.pk}"), visitor))

    def ban(self):
        player = self.random.choice([each for each in self.players if not each.is_guest])
        set_banned(player, not player.banned)

    def delete(self):
        player = self.pick(guests=False)
        self.diary = [each for each in self.diary if each.owner != player]
        self.replace(player, member(f"after{player.pk}"))
        deletion.delete(player)

    def of(self, player):
        return [each for each in self.diary if each.owner == player]

    def browser(self, player):
        client = Client()
        if player.is_guest:
            session = client.session
            session["guest"] = player.key
            session.save()
        else:
            client.force_login(player.user)
        return client
