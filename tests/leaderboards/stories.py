"""Short ways to play dailies and ranked games, on deals whose wins are known."""

import html
import re
from datetime import timedelta

from django.utils import timezone

from games.dailies import attempts, days
from games.dailies.models import Daily
from games.engine import deals
from games.play.clock import to_ms
from games.play.models import Deal
from games.play.services import create_game, record
from tests.cards import WON_GAMES


def known(suits):
    return next(game for game in WON_GAMES if game["suits"] == suits)


def known_deal(suits, **fields):
    text = deals.to_text(known(suits)["deal"])
    par = len(known(suits)["moves"]) * 2 // 3  # the known win is the solver's, and would be held
    return Deal(kind=Deal.Kind.FRESH, suits=suits, text=text, par=par, **fields)


def known_daily(suits=1):
    """Today's daily, for a real server to find."""
    deal = known_deal(suits, shown_to="nobody", closes_at=days.closes_at(days.today()))
    deal.save()
    return Daily.objects.create(day=days.today(), suits=suits, deal=deal)


def solo(player, suits=1, **terms):
    return create_game(player, known_deal(suits), **{"ranked": True} | terms)


def act(game, actions, seconds, after=0):
    """Spread actions evenly, so that the last comes `seconds` after the game's start, or now."""
    start = to_ms((game.starts_at or timezone.now()) + timedelta(seconds=after))
    span, steps = round((seconds - after) * 1000), max(len(actions) - 1, 1)
    times = [start + span - span * back // steps for back in reversed(range(len(actions)))]
    assert record(game, zip(actions, times, strict=True))
    game.refresh_from_db()
    return game


def win(game, seconds=300, undos=0, after=0):
    """Each undo costs one more move."""
    line = known(game.suits)["moves"][game.seq :]
    return act(game, [line[0], "undo"] * undos + line, seconds, after)


def touch(game):
    return act(game, known(game.suits)["moves"][:1], 0)


def lose(game, seconds=60):
    return act(game, [*known(game.suits)["moves"][game.seq : 1], "resign"], seconds)


def win_daily(player, seconds=300, suits=1, **how):
    return win(attempts.start(player, suits), seconds, **how)


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def shown(response):
    """The place and name of each row of the board on a page. An unlisted place is in brackets."""
    assert response.status_code == 200, response.text
    rows = re.findall(r'<td>(.*?)</td>\s*<th scope="row">(.*?)</a>', response.text)
    return [f"{text_of(place)} {text_of(name)}" for place, name in rows]
