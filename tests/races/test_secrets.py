"""Race pages give away neither cards nor the key of a link-only race."""

import re

import pytest
from django.template.loader import render_to_string

from games.races.results import settling
from tests.races.racing import LINE, game_of, lobby_of, race_of, run, wind_on
from tests.support.factories import guest, member

CARDS = re.compile(r"\b[A2-9TJQK][SHDC]\W+[A2-9TJQK][SHDC]\b")


def tables_offered(client, race):
    page = client.get(race.get_absolute_url()).text
    assert CARDS.search(race.deal.text)
    assert not CARDS.search(page)
    return len(re.findall("data-game=|data-frames=", page))


@pytest.mark.parametrize(
    ("sealed", "viewer", "offered"),
    [
        (False, "stranger", 3),
        (False, "finished", 3),
        (False, "playing", 0),
        (True, "stranger", 0),
        (True, "finished", 0),
        (True, "playing", 0),
    ],
)
def test_tables_are_offered_only_to_those_who_may_see_them(client, db, sealed, viewer, offered):
    people = {name: member(name) for name in ("stranger", "finished", "playing")}
    race = race_of(
        people["finished"], people["playing"], guest(), tables="sealed" if sealed else "open"
    )
    run(race, people["finished"], LINE)
    client.force_login(people[viewer].user)
    assert tables_offered(client, race) == offered
    settling.settle(wind_on(race, minutes=15).pk)
    assert tables_offered(client, race) == 3


def test_the_live_list_holds_only_listed_races(db):
    private = [lobby_of(guest()), race_of(guest(), guest())]
    assert not render_to_string("races/_live.html").strip()
    public = [lobby_of(guest(), listed=True), race_of(guest(), guest(), listed=True)]
    page = render_to_string("races/_live.html")
    assert [race.key in page for race in private + public] == [False, False, True, True]


def test_a_games_page_leads_only_racers_to_a_link_only_race(client, db):
    ada = member("ada")
    race = race_of(ada, guest(), tables="open")
    page = run(race, ada, LINE).get_absolute_url()
    for path in (page, f"{page}result/"):
        client.logout()
        response = client.get(path)
        assert (response.status_code, race.key in response.text) == (200, False)
        client.force_login(ada.user)
        assert race.key in client.get(path).text


def test_names_stay_text_on_every_race_page(client, db):
    odd = guest("<i>ada</i>")
    waiting, race = lobby_of(odd, listed=True), race_of(odd, guest(), listed=True, tables="open")
    paths = ["/races/new/", waiting.get_absolute_url(), race.get_absolute_url()]
    pages = [client.get(path).text for path in paths]
    run(race, odd, LINE)
    settling.settle(wind_on(race, minutes=15).pk)
    paths = [race.get_absolute_url(), f"/games/{game_of(race, odd).key}/challenge/"]
    for page in pages + [client.get(path).text for path in paths]:
        assert ("&lt;i&gt;ada" in page, "<i>" in page) == (True, False)
