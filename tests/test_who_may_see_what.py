"""The table in docs/fair-play.md: every kind of game, viewer, page and socket, at every moment."""

import random
import re
from contextlib import suppress
from datetime import timedelta
from enum import IntEnum
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.contrib.humanize.templatetags.humanize import NaturalTimeFormatter
from django.db.models import Q
from django.http import HttpResponse
from django.test import Client
from django.urls import get_resolver
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from games.accounts.models import Player, User
from games.archive.models import Review
from games.dailies import attempts, days
from games.dailies.models import Daily
from games.engine import deals
from games.engine.state import fold
from games.play import dealing
from games.play.models import Deal, Game
from games.play.stored import log
from games.races import creating
from games.races.lobby import start
from games.races.models import Race
from games.races.results import settling
from games.races.rivals import bots, recordings
from games.races.terms import Terms
from games.races.timeline import Step
from tests.cards import with_hidden_cards_shuffled, won_game
from tests.races import racing
from tests.support import factories
from tests.support.streams import content_of

LINE = won_game()["moves"]
BEGUN = 20


class Sees(IntEnum):
    """Each includes those before it."""

    NOTHING = 0
    PROGRESS = 1
    TABLE = 2
    REPLAY = 3
    CARDS = 4


NOTHING, PROGRESS, TABLE, REPLAY, CARDS = Sees

# What each sees of the owner's game. In a race among friends, a third racer plays to the end.
# A private one has open tables, and an owner who has turned watching off.
# Against a recorded run the owner races alone, and the rival is one more onlooker.
# fmt: off
RULES = {
    # kind           moment            owner    rival     anyone else
    ("solo",         "playing"):       (TABLE,  TABLE,    TABLE),
    ("solo",         "owner won"):     (CARDS,  CARDS,    CARDS),
    ("private solo", "playing"):       (TABLE,  NOTHING,  NOTHING),
    ("private solo", "owner won"):     (CARDS,  NOTHING,  NOTHING),
    ("open race",    "playing"):       (TABLE,  PROGRESS, TABLE),
    ("open race",    "rival won"):     (TABLE,  TABLE,    TABLE),
    ("open race",    "rival gave up"): (TABLE,  TABLE,    TABLE),
    ("open race",    "owner won"):     (REPLAY, PROGRESS, REPLAY),
    ("open race",    "both done"):     (REPLAY, REPLAY,   REPLAY),
    ("open race",    "closed"):        (CARDS,  CARDS,    CARDS),
    ("usual race",   "playing"):       (TABLE,  PROGRESS, PROGRESS),
    ("usual race",   "rival won"):     (TABLE,  TABLE,    PROGRESS),
    ("usual race",   "rival gave up"): (TABLE,  TABLE,    PROGRESS),
    ("usual race",   "owner won"):     (REPLAY, PROGRESS, PROGRESS),
    ("usual race",   "both done"):     (REPLAY, REPLAY,   PROGRESS),
    ("usual race",   "closed"):        (CARDS,  CARDS,    CARDS),
    ("private race", "playing"):       (TABLE,  PROGRESS, PROGRESS),
    ("private race", "rival won"):     (TABLE,  TABLE,    PROGRESS),
    ("private race", "closed"):        (CARDS,  CARDS,    PROGRESS),
    ("sealed race",  "playing"):       (TABLE,  PROGRESS, PROGRESS),
    ("sealed race",  "rival won"):     (TABLE,  PROGRESS, PROGRESS),
    ("sealed race",  "rival gave up"): (TABLE,  PROGRESS, PROGRESS),
    ("sealed race",  "owner won"):     (REPLAY, PROGRESS, PROGRESS),
    ("sealed race",  "both done"):     (REPLAY, PROGRESS, PROGRESS),
    ("sealed race",  "closed"):        (CARDS,  CARDS,    CARDS),
    ("rated race",   "playing"):       (TABLE,  PROGRESS, PROGRESS),
    ("rated race",   "rival won"):     (CARDS,  CARDS,    CARDS),
    ("rated race",   "rival gave up"): (CARDS,  CARDS,    CARDS),
    ("rated race",   "owner won"):     (CARDS,  CARDS,    CARDS),
    ("bot race",     "playing"):       (TABLE,  PROGRESS, PROGRESS),
    ("bot race",     "owner won"):     (CARDS,  CARDS,    CARDS),
    ("challenge",    "playing"):       (TABLE,  PROGRESS, PROGRESS),
    ("challenge",    "owner won"):     (CARDS,  CARDS,    CARDS),
    ("daily",        "playing"):       (TABLE,  PROGRESS, PROGRESS),
    ("daily",        "rival won"):     (TABLE,  PROGRESS, PROGRESS),
    ("daily",        "rival gave up"): (TABLE,  PROGRESS, PROGRESS),
    ("daily",        "owner won"):     (REPLAY, PROGRESS, PROGRESS),
    ("daily",        "both done"):     (REPLAY, PROGRESS, PROGRESS),
    ("daily",        "closed"):        (CARDS,  CARDS,    CARDS),
    ("private daily", "closed"):       (CARDS,  PROGRESS, PROGRESS),
}
# fmt: on
KINDS = sorted(kind for kind, moment in RULES if moment == "playing")
TABLES = {
    "usual race": {},
    "open race": {"tables": "open"},
    "private race": {"tables": "open"},
    "sealed race": {"tables": "sealed"},
}
RECORDED = ("bot race", "challenge")

ENDINGS = {
    "playing": {},
    "rival won": {"rival": LINE[BEGUN:]},
    "rival gave up": {"rival": ["resign"]},
    "owner won": {"owner": LINE[BEGUN:]},
    "both done": {"owner": LINE[BEGUN:], "rival": ["resign"]},
    "closed": {"owner": LINE[BEGUN:], "rival": ["resign"], "third": ["resign"]},
}

# Each address under /games/<key>/, and what a viewer must be allowed to see for it to open.
DOORS = {
    ("get", ""): TABLE,
    ("get", "par/"): TABLE,
    ("get", "standing/"): TABLE,
    ("get", "result/"): REPLAY,
    ("get", "replay/"): REPLAY,
    ("get", "frames/"): REPLAY,
    ("get", "export/"): CARDS,
    ("get", "review/"): CARDS,
    ("post", "review/"): CARDS,
    ("post", "practice/"): CARDS,
    ("get", "challenge/"): CARDS,
    ("post", "challenge/"): CARDS,
    ("post", "challenge/take/"): CARDS,
}

DOWNLOAD = "/accounts/download/"
ANSWERS = (200, 302, 403, 409)
TWO_CARDS = re.compile(r'\b[A2-9TJQK][SHDC][\s",]+[A2-9TJQK][SHDC]\b|"up"')
DECORATION = re.compile(r'data-fan="[^"]*"')


def stage(kind, moment):
    """Three members who have begun one deal, which is fresh as far as the server knows."""
    people = {name: factories.member(name) for name in ("owner", "rival", "third", "stranger")}
    owner, rival, third, _ = people.values()
    fresh = Deal(kind="fresh", suits=1, text=deals.to_text(won_game()["deal"]))
    race = None
    Player.objects.filter(pk=owner.pk).update(watchable=not kind.startswith("private"))
    with patch.object(dealing, "fresh_deal", lambda suits: fresh):
        if kind.endswith("daily"):
            for player in (owner, rival, third):
                attempts.start(player, 1)
        elif kind == "rated race":
            race = racing.rated_race(owner, rival)
        elif kind == "bot race":
            with patch.object(bots, "run", lambda *_: [Step(1000, move) for move in LINE]):
                race = racing.wind_on(recordings.race_bot(owner, "easy", Terms(1)), minutes=5)
        elif kind == "challenge":
            source = factories.win(factories.game(third, fresh))
            race = racing.wind_on(recordings.take_challenge(owner, source), minutes=5)
        elif kind.endswith("race"):
            terms = {"number": None, "listed": True} | TABLES[kind]
            race = racing.race_of(owner, rival, third, **terms)
        else:
            factories.game(owner, fresh, ranked=True)
    games = [
        factories.play(game, LINE[:BEGUN], step_ms=0)
        for game in Game.objects.filter(status="playing")
    ]
    for game in games:
        factories.play(game, ENDINGS[moment].get(game.player.name, []), step_ms=0)
    if race:
        settling.settle(race.pk)
    if kind.endswith("daily") and moment == "closed":
        Daily.objects.update(day=(day := days.today() - timedelta(days=2)))
        Deal.objects.update(closes_at=days.closes_at(day))
    Deal.objects.update(par=len(LINE))  # it is public, and follows from the hidden cards
    game = owner.games.get()
    notes = {"changes": [[0, 50, 50]], "mistakes": []}  # with none, a POST would start the coach
    line = [log.CODES[move] for move in LINE]
    Review.objects.create(game=game, done=True, notes=notes, frame=0, line=line)
    return SimpleNamespace(game=game, race=race, people=people, daily=Daily.objects.first())


def signed_in(player):
    client = Client()
    if player:
        client.force_login(player.user)
    return client


def viewers(site, scene, rule):
    """Each with a name, a visitor of the real server, and what they may see."""
    for name, sees in zip(("owner", "rival", "stranger", "visitor"), [*rule, rule[2]], strict=True):
        visitor = site.visitor()
        for cookie in signed_in(scene.people.get(name)).cookies.values():
            visitor.http.cookies.set(cookie.key, cookie.value)
        visitor.http.cookies.set("csrftoken", "t" * 32, "127.0.0.1")
        yield name, visitor, sees


def pages_around(scene):
    """The pages that speak of the game without being its own."""
    pages = ["/", "/watch/", "/watch/tv/", "/games/", "/leaderboards/", "/races/new/", "/daily/1/"]
    pages += [f"/players/{scene.game.player.key}/", DOWNLOAD]
    pages += [f"/races/{scene.race.key}/"] if scene.race else []
    return pages + ([f"/daily/1/{scene.daily.day}/"] if scene.daily else [])


def fetch(client, path):
    response = (client.post if path == DOWNLOAD else client.get)(path)
    assert response.status_code in ANSWERS, path
    return HttpResponse(content_of(response)) if response.streaming else response


def opens(response, game):
    assert response.status_code in ANSWERS, response.text
    return response.status_code < 400 and response.headers.get("location") != f"/games/{game.key}/"


def holds_cards(text, game):
    return game.deal.salt in text or bool(TWO_CARDS.search(DECORATION.sub("", text)))


def first_message(visitor, path):
    with suppress(ConnectionClosed):
        return visitor.socket(path).receive()
    return None


def test_every_address_of_a_game_is_in_the_matrix():
    routes = [str(each.pattern) for app in get_resolver().url_patterns for each in patterns(app)]
    own = {route.split(">/", 1)[1] for route in routes if route.startswith("games/<")}
    assert own - {"give-up/", "shown/"} == {path for _, path in DOORS}


def patterns(app):
    return getattr(app, "url_patterns", [app])


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "moment"), RULES)
def test_each_viewer_gets_exactly_what_the_rules_allow(site, kind, moment):
    scene = stage(kind, moment)
    game = scene.game
    for name, visitor, sees in viewers(site, scene, RULES[kind, moment]):
        state = first_message(visitor, f"/ws/games/{game.key}/")
        assert (state and state["seq"]) == (game.seq if sees >= TABLE else None), name
        if scene.race:
            race = first_message(visitor, f"/ws/races/{scene.race.key}/")
            assert race["racers"][0]["progress"] == game.progress, name
            assert not holds_cards(str(race).replace("'", '"'), game), name
            assert not holds_cards(visitor.get(f"/races/{scene.race.key}/").text, game), name
        if kind in RECORDED:
            recording = visitor.get(f"/races/{scene.race.key}/recording/")
            assert opens(recording, game) == (sees == CARDS), name
        if scene.daily:
            board = first_message(visitor, f"/ws/daily/1/{scene.daily.day}/")
            assert board == {"type": "changed"}, name

        for (method, path), needed in DOORS.items():
            response = getattr(visitor, method)(f"/games/{game.key}/{path}")
            assert opens(response, game) == (sees >= needed), (name, method, path)
            if path in ("replay/", "export/"):
                assert (game.deal.salt in response.text) == (sees == CARDS), (name, path)
            if sees < CARDS and not (path == "frames/" and sees == REPLAY):
                assert not holds_cards(response.text, game), (name, method, path)

        if scene.daily:
            response = visitor.post(f"/daily/1/{scene.daily.day}/practice/")
            assert opens(response, game) == (moment == "closed"), name
        if scene.race:
            response = visitor.post(f"/races/{scene.race.key}/rematch/")
            is_over = scene.race.deal.games.filter(player__name=name).exclude(status="playing")
            assert opens(response, game) == is_over.exists(), name

    if scene.race and kind != "challenge":  # no other rematch is on the same cards
        rematches = Race.objects.filter(series=scene.race.series).exclude(pk=scene.race.pk)
        assert rematches.count() == (moment != "playing")
        assert not rematches.filter(Q(deal__text=game.deal.text) | Q(number__isnull=False))


@pytest.mark.django_db
@pytest.mark.parametrize(
    "kind",
    [kind for kind in KINDS if kind not in ("solo", "rated race", "private race", *RECORDED)],
)
def test_no_other_page_gives_away_a_won_game_whose_deal_is_still_secret(kind):
    scene = stage(kind, "owner won")
    for name, sees in zip(("owner", "rival", None), RULES[kind, "owner won"], strict=True):
        client = signed_in(scene.people.get(name))
        for path in pages_around(scene):
            page = fetch(client, path).text
            assert sees == CARDS or not holds_cards(page, scene.game), (name, path)
            assert sees > NOTHING or scene.game.key not in page, (name, path)


@pytest.mark.parametrize("kind", KINDS)
def test_the_socket_of_the_watch_page_and_the_tv_has_only_public_solo_tables(site, kind):
    scene = stage(kind, "playing")
    marker = factories.play(factories.game(factories.guest("marker")), ["deal"])
    for name, visitor, _ in viewers(site, scene, RULES[kind, "playing"]):
        live = visitor.socket("/ws/watch/").until(lambda live: marker.key in live["html"])
        tables = {table["game"] for table in live["tables"]} - {marker.key}
        assert tables == ({scene.game.key} if kind == "solo" else set()), name
        listed = kind not in ("private solo", *RECORDED)
        assert ("<bdi>owner</bdi>" in live["html"]) == listed, name
        assert not holds_cards(live["html"], scene.game), name


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_player_of_a_solo_game_may_ask_the_solver(site, kind):
    scene = stage(kind, "playing")
    for name, visitor, sees in viewers(site, scene, RULES[kind, "playing"]):
        if sees >= TABLE:
            answer = visitor.table(scene.game.key).do("solve")
            allowed = name == "owner" and kind.endswith("solo")
            assert answer.get("code", answer["type"]) == ("verdict" if allowed else "forbidden")


@pytest.mark.django_db
@pytest.mark.parametrize("kind", ["open race", *RECORDED])
def test_a_link_only_race_cannot_be_found_from_any_page(kind):
    scene = stage(kind, "playing")
    Race.objects.filter(kind="friends").update(listed=False)
    keys = [scene.race.key, *scene.race.deal.games.values_list("key", flat=True)]
    for path in set(pages_around(scene)) - {f"/races/{scene.race.key}/"}:
        page = fetch(signed_in(scene.people["stranger"]), path).text
        assert not [key for key in keys if key in page], path


def test_nobody_gets_a_card_during_the_countdown(site):
    people = {name: factories.member(name) for name in ("owner", "rival", "stranger")}
    race = racing.lobby_of(people["owner"], people["rival"], tables="open")
    with patch.object(creating, "COUNTDOWN_MS", 3_600_000):
        start.start_lobby(race.pk, people["owner"])
    game = racing.game_of(race, people["owner"])
    for name, visitor, sees in viewers(
        site, SimpleNamespace(people=people), (TABLE, PROGRESS, TABLE)
    ):
        if sees == TABLE:
            socket = visitor.socket(f"/ws/games/{game.key}/")
            assert socket.next_after({"do": "ping"}) == {"type": "pong"}
        for (method, path), needed in DOORS.items():
            response = getattr(visitor, method)(f"/games/{game.key}/{path}")
            assert not holds_cards(response.text, game), (name, path)
            assert needed <= TABLE or not opens(response, game), (name, path)


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("kind", KINDS)
def test_shuffling_the_unseen_cards_changes_no_page_of_a_game_in_play(kind, monkeypatch):
    scene = stage(kind, "playing")
    deal, now = scene.game.deal, timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr(NaturalTimeFormatter, "string_for", lambda moment: "lately")
    clients = [signed_in(player) for player in [*scene.people.values(), None]]
    paths = pages_around(scene)
    paths += [f"/games/{scene.game.key}/{path}" for method, path in DOORS if method == "get"]

    def everything():
        varying = re.compile(rf'{deal.fingerprint}|name="(csrfmiddlewaretoken|once)" value="\w+"')
        answers = {(n, path): fetch(each, path) for n, each in enumerate(clients) for path in paths}
        return {at: f"{got.status_code} {varying.sub('', got.text)}" for at, got in answers.items()}

    before, cards = everything(), deal.cards
    twin = with_hidden_cards_shuffled(cards, fold(cards, LINE[:BEGUN]).view, random.Random(kind))
    deal.text = deals.to_text(twin)
    deal.save()
    assert twin != cards
    for at, answer in everything().items():
        assert answer == before[at], at


@pytest.mark.django_db
def test_an_administrator_sees_a_private_win_only_if_it_needs_a_ruling():
    scene = stage("private solo", "owner won")
    User.objects.filter(username="stranger").update(is_staff=True)
    administrator, replay = signed_in(scene.people["stranger"]), f"/games/{scene.game.key}/replay/"
    assert administrator.get(replay).status_code == 403
    Game.objects.update(ruling="held")
    assert administrator.get(replay).status_code == 200
    assert signed_in(scene.people["rival"]).get(replay).status_code == 403


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["give-up/", "shown/"])
def test_only_its_player_changes_a_game(path):
    scene = stage("solo", "playing")
    Game.objects.update(assisted=True)
    assert (
        signed_in(scene.people["rival"]).post(f"/games/{scene.game.key}/{path}").status_code == 403
    )
