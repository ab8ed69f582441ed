"""Who the made-up players are, and what they played."""

import time
from datetime import date
from itertools import accumulate
from random import Random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from tqdm import tqdm

from benchmarks.seeding.bulk import Table, moment
from games.accounts.models import Player, User
from games.dailies import days
from games.dailies.models import Attempt, Daily
from games.engine import deals
from games.engine.cards import SUIT_COUNTS
from games.play.models import Deal, Game
from games.play.stored.fields import CardsField
from games.races.models import Race, Racer
from games.ratings.models import Rating
from leaderboards.models import Follow
from leaderboards.tally import recount

MOST_ACTIVE = 1
"""The player with the longest history: one game in 200 is theirs."""
_GAMES_A_PLAYER = 10
_MEMBERS = 0.8
_HELPED = 0.1
_WITHOUT_UNDO = 0.15
_DAILY_DAYS = 45
_YEAR = 365 * 86_400
_WIN_RATE = {1: 0.8, 2: 0.55, 4: 0.3}
_WORDS = ("amber", "brisk", "calm", "dusky", "fleet", "keen", "lucky", "misty", "quiet", "wily")
_ANIMALS = ("badger", "crane", "finch", "heron", "lynx", "moth", "newt", "otter", "raven", "wren")


class World:
    def __init__(self, players: int) -> None:
        self.random = Random(1)
        self.now = time.time()
        self.players = range(1, players + 1)
        self.members = self.players[: int(players * _MEMBERS)]
        models = (User, Player, Follow, Deal, Daily, Game, Attempt, Race, Racer, Rating)
        self.tables = {model: Table(model) for model in models}
        stored = CardsField().get_prep_value
        self.texts = {
            suits: stored(deals.to_text(deals.numbered(617, suits))) for suits in SUIT_COUNTS
        }
        self.ranked: set[tuple[int, int]] = set()
        self.progress = tqdm(desc="Games", total=players * _GAMES_A_PLAYER, disable=None)
        # A few play a great deal, and most play a little.
        self.zeal = list(accumulate(1 / (player + 50) ** 0.6 for player in self.players))

    def key(self) -> str:
        return f"{self.random.getrandbits(48):012x}"

    def someone(self) -> int:
        if self.random.random() < 1 / 200:
            return MOST_ACTIVE
        return self.random.choices(self.players, cum_weights=self.zeal)[0]

    def suits(self) -> int:
        return self.random.choice((1, 1, 1, 1, 1, 1, 1, 2, 2, 4))

    def add_players(self, password: str) -> None:
        hashed, joined = make_password(password), moment(self.now - _YEAR)
        for player in self.players:
            user, name = None, f"Guest {self.random.randrange(1000, 10_000)}"
            if player in self.members:
                name = f"{self.random.choice(_WORDS)}_{self.random.choice(_ANIMALS)}{player}"
                user = self.tables[User].add(username=name, folded_name=name, password=hashed)
            self.tables[Player].add(key=self.key(), user_id=user, name=name, created_at=joined)
        for follower in self.members[::10]:
            for followed in self.random.sample(self.members, 100 if follower == MOST_ACTIVE else 5):
                if followed != follower:
                    self.tables[Follow].add(follower_id=follower, followed_id=followed)

    def add_deal(self, suits: int, **terms: Any) -> int:
        return self.tables[Deal].add(kind="fresh", suits=suits, text=self.texts[suits], **terms)

    def add_game(self, player: int, deal: int, suits: int, end: float, **terms: Any) -> int:
        chance = self.random
        won = terms.pop("wins", False) or chance.random() < _WIN_RATE[suits]
        status = terms.pop("status", "won" if won else "lost")
        ms = int(suits * 1000 * (80 + chance.lognormvariate(5.5, 0.6)))
        moves = 80 + 15 * suits + int(chance.lognormvariate(3.3, 0.6))
        undos, runs = int(chance.expovariate(0.5)), 8 if status == "won" else chance.randrange(5)
        began = moment(end - ms / 1000)
        if "mode" in terms:
            terms |= {"starts_at": began, "opened": True}
        if terms.get("ranked"):
            self.ranked.add((player, suits))
            terms["hints"] = 3 * (chance.random() < _HELPED and player != MOST_ACTIVE)
        if terms.get("undo_rule") == "none":
            undos = 0
        game = self.tables[Game].add(
            key=self.key(), player_id=player, deal_id=deal, suits=suits, created_at=began,
            status=status, seq=moves + undos, moves=moves, undos=undos, runs=runs,
            score=500 - moves - undos + 100 * runs, progress=runs * 100 // 8, clock_ms=ms,
            wall_ms=ms, played_at=moment(end), tallied=status != "playing", **terms,
        )  # fmt: skip
        self.progress.update()
        return game

    def add_daily(self, day: date, suits: int, players: list[int]) -> None:
        closes_at = moment(days.closes_at(day).timestamp())
        deal = self.add_deal(suits, shown_to="nobody", closes_at=closes_at)
        daily = self.tables[Daily].add(day=str(day), suits=suits, deal_id=deal)
        start, end = days.ends_at(day - days.DAY).timestamp(), days.ends_at(day).timestamp()
        for player in players:
            when = self.random.uniform(start, min(end, self.now))
            game = self.add_game(
                player, deal, suits, when, mode="daily", ranked=True, deadline=closes_at,
                wins=player == MOST_ACTIVE and day == days.today(),
            )  # fmt: skip
            self.tables[Attempt].add(
                daily_id=daily, player_id=player, game_id=game, listed=player in self.members
            )

    def add_dailies(self) -> None:
        for back in reversed(range(_DAILY_DAYS)):
            for suits in SUIT_COUNTS:
                if (back, suits) == (0, 1):
                    players = list(self.players[::2])
                    self.random.shuffle(players)
                else:
                    crowd = len(self.players) // 50 // suits
                    players = list({MOST_ACTIVE, *(self.someone() for _ in range(crowd))})
                self.add_daily(days.today() - back * days.DAY, suits, players)

    def add_race(self, end: float, ratings: dict[tuple[int, int], list[int]]) -> None:
        players, suits = {self.someone(), self.someone()}, self.suits()
        while len(players) < 2:
            players.add(self.someone())
        rated = all(player in self.members for player in players)
        deal = self.add_deal(
            suits, shown_to="nobody" if rated else "finishers", closes_at=moment(end)
        )
        race = self.tables[Race].add(
            key=self.key(), series=self.key(), kind="rated" if rated else "friends", suits=suits,
            minutes=15, deal_id=deal, starts_at=moment(end - 900), ended_at=moment(end),
        )  # fmt: skip
        for place, player in enumerate(self.random.sample(sorted(players), 2), 1):
            game = self.add_game(
                player, deal, suits, end, mode="race", wins=place == 1, place=place, out_of=2
            )
            change = {}
            if rated:
                history = ratings.setdefault((player, suits), [Rating.START])
                step = self.random.randint(5, 15) + 200 // len(history)
                history.append(history[-1] + (step if place == 1 else -step))
                change = {"rating_before": history[-2], "rating_after": history[-1]}
            self.tables[Racer].add(
                race_id=race, player_id=player, game_id=game, place=place, **change
            )

    def add_solo_games_and_races(self) -> None:
        """In the order of time, so that one player's games lie far apart, as they really would."""
        games, wanted = self.tables[Game], len(self.players) * _GAMES_A_PLAYER
        ratings: dict[tuple[int, int], list[int]] = {}
        while left := wanted - games.count:
            end = self.now - 3600 - _YEAR * left / wanted
            if left > 1 and self.random.random() < 0.2:
                self.add_race(end, ratings)
                continue
            player, suits = self.someone(), self.suits()
            unfinished = {"status": "playing"} if self.random.random() < 0.03 else {}
            undo = "none" if self.random.random() < _WITHOUT_UNDO else "free"
            self.add_game(
                player, self.add_deal(suits), suits, end, ranked=True, undo_rule=undo, **unfinished
            )
        for (player, suits), history in ratings.items():
            mu = history[-1] + self.random.uniform(-0.4, 0.4)
            self.tables[Rating].add(
                player_id=player,
                suits=suits,
                mu=mu,
                races=len(history) - 1,
                rivals=len(history) - 1,
            )

    def count_records(self) -> None:
        """With the code that the site uses."""
        for start in tqdm(self.players[::500], "Records", disable=None):
            batch = Player.objects.in_bulk(range(start, start + 500))
            for suits in SUIT_COUNTS:
                recount.recount([batch[pk] for pk in batch if (pk, suits) in self.ranked], suits)


def create(players: int, password: str) -> None:
    world = World(players)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size=-1000000")
        with transaction.atomic():
            world.add_players(password)
            world.add_dailies()
            world.add_solo_games_and_races()
            for table in world.tables.values():
                table.finish()
            if connection.vendor == "postgresql":
                cursor.execute("ANALYZE")
            world.count_records()
        if connection.vendor == "postgresql":
            cursor.execute("VACUUM ANALYZE")  # as autovacuum would soon
    connection.close()
