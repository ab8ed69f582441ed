"""Whatever is typed into any field of any page, the answer is never a server error."""

import re
from itertools import product

import pytest
from django.db import transaction
from django.urls import get_resolver

from games.archive import reviewing
from games.dailies import days
from games.events.clubs import members
from tests.events import evening
from tests.races import racing
from tests.support import factories

TEXTS = ["code", "email", "host_name", "login", "member", "name", "next", "player", "q", "username"]
NUMBERS = ["club", "day", "deal", "frame", "minutes", "page", "season", "starts_at", "zone"]
ODD = ["a\0b", "9" * 40]
USUAL = {"suits": 1, "deal": 617, "name": "Ada", "rounds": 2, "password": "x"}


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns") and route != "/admin/":
            yield from routes(each.url_patterns, route)
        elif "^" not in route and route != "/races/bot/":  # a bot's whole game takes seconds
            yield route


@pytest.mark.slow
@pytest.mark.parametrize("odd", ODD)
def test_no_value_of_any_field_is_a_server_error(client, db, settings, monkeypatch, odd):
    monkeypatch.setattr(reviewing, "_attempt", lambda *_: None)  # it would outlive the test
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    settings.EMAIL_URL = "memorymail://"
    ada = factories.member("Ada")
    keys = {
        "games": factories.win(factories.game(ada)).key,
        "races": racing.lobby_of(ada, factories.guest()).key,
        "players": ada.key,
        "events": evening.event_of(ada).key,
        "clubs": members.create(ada, "Weavers").key,
    }
    client.raise_request_exception, failures = False, []
    for route in routes(get_resolver().url_patterns):
        path = route.replace("<slug:key>", keys.get(route.split("/")[1], "x"))
        path = re.sub("<.*?>", "1", path.replace("<day:day>", str(days.today())))
        for method, names in product(["get", "post"], [TEXTS, NUMBERS]):
            with transaction.atomic():
                client.cookies.clear()
                if not re.search("login|signup|reset", path):
                    client.force_login(ada.user)
                answer = getattr(client, method)(path, USUAL | dict.fromkeys(names, odd))
                transaction.set_rollback(True)
            if answer.status_code >= 500:
                failures.append((method, path, answer.exc_info and answer.exc_info[1]))
    assert not failures
