"""After a random story, every page's figures equal a plain count of the story's diary."""

import re
from datetime import date, timedelta

import pytest

from games.play.models import Game
from leaderboards.boards import ranking
from leaderboards.tally import intake
from tests.leaderboards.diary import Story
from tests.leaderboards.stories import text_of

PERIODS = [("week", date(2026, 3, 23), 7), ("week", date(2026, 3, 30), 7)]
PERIODS += [("month", date(2026, 3, 1), 31), ("month", date(2026, 4, 1), 30)]
GAP = timedelta(hours=48)


def stands(played):
    return played.won and played.help != "shown" and played.ruling not in ("held", "hidden")


def clean(played):
    return stands(played) and not played.help


def tries(story, player, suits, undo):
    own = [e for e in story.of(player) if e.suits == suits and e.kind in ("solo", "daily")]
    return [e for e in own if e.moved and (e.strict or undo == "free")]


def win_streaks(games):
    marks = "".join("x" if clean(e) else " " for e in games if not e.brought).split(" ")
    return len(marks[-1]), max(map(len, marks))


def daily_streaks(story, player, suits):
    dailies = [e for e in story.of(player) if (e.kind, e.suits) == ("daily", suits)]
    now, best, last = 0, 0, None
    for won in filter(stands, dailies):
        now = (now if last and won.began - last < GAP else 0) + (not won.brought)
        best, last = max(best, now), won.ended
    since = min([story.clock.now, *(e.began for e in dailies if not e.ended)])
    return now if last and since - last < GAP else 0, best


def points(played):
    return 25 + (not played.help) * round(75 * 2 ** -(played.seconds / (300 * played.suits)))


def clock_face(seconds):
    text = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return re.sub(r"^0:0?(?=\d)", "", text)


def words(played):
    if played.place:
        return ["1st of 2", "2nd of 2"][played.place - 1]
    if not played.won:
        return "Lost"
    ranked = played.kind != "practice"
    if played.help == "shown":
        return "Played by the solver"
    if ranked and played.ruling in ("held", "hidden"):
        return {"held": "Held for review", "hidden": "Not counted"}[played.ruling]
    return "Won with help" if ranked and played.help else "Won"


def check_board(client, path, figures, column, *, least=False, write=str):
    """`figures` has each listed player's figure, or nothing if they are not on this board."""
    figures = {player.name: figure for player, figure in figures.items() if figure}
    expected = [
        (1 + sum(other < own if least else other > own for other in figures.values()), name, own)
        for name, own in figures.items()
    ]
    found = []
    for number in range(1, len(figures) // ranking.PAGE_SIZE + 2):
        rows = re.findall(
            r'<tr class="">(.*?)</tr>', client.get(f"{path}&page={number}").text, re.S
        )
        lines = [text_of(row).replace(" .0", "").split() for row in rows]
        found += [(int(line[0]), line[1], line[column]) for line in lines]
    found = list(dict.fromkeys(found))  # a page past the end is the last page again
    assert sorted(found) == sorted((at, name, write(own)) for at, name, own in expected), path
    assert [line[0] for line in found] == sorted(line[0] for line in found)


def check_boards(story, client, suits):
    listed = [each for each in story.players if not each.is_guest and not each.banned]
    timed = {"least": True, "write": clock_face}
    for undo in ("free", "none"):
        own, query = {p: tries(story, p, suits, undo) for p in listed}, f"suits={suits}&undo={undo}"
        fastest = {p: min((e.seconds for e in own[p] if clean(e)), default=0) for p in listed}
        check_board(client, f"/leaderboards/fastest/?{query}", fastest, -1, **timed)
        longest = {p: win_streaks(own[p])[1] for p in listed}
        check_board(client, f"/leaderboards/wins/?{query}", longest, -1)
    longest = {p: daily_streaks(story, p, suits)[1] for p in listed}
    check_board(client, f"/leaderboards/days/?suits={suits}", longest, -1)

    dailies = [e for e in story.diary if (e.kind, e.suits) == ("daily", suits) and stands(e)]
    dailies = [e for e in dailies if e.owner in listed]
    for span, start, length in [each for each in PERIODS if each[1] <= story.clock.now.date()]:
        within = [e for e in dailies if 0 <= (e.day - start).days < length]
        totals = {p: sum(points(e) for e in within if e.owner == p) for p in listed}
        check_board(client, f"/leaderboards/{span}/?suits={suits}&date={start}", totals, -1)
    for day in {e.day for e in dailies}:
        path, wins = f"/daily/{suits}/{day}/?by=", [e for e in dailies if e.day == day and clean(e)]
        named = {listed[listed.index(e.owner)]: e for e in wins}
        check_board(client, path + "time", {p: e.seconds for p, e in named.items()}, 2, **timed)
        check_board(client, path + "moves", {p: e.moves for p, e in named.items()}, 3, least=True)
        without_undo = {p: e.seconds for p, e in named.items() if not e.undos}
        check_board(client, path + "unaided", without_undo, 2, **timed)


def check_profile(story, client, player, suits, undo):
    page = text_of(client.get(f"/players/{player.key}/?suits={suits}&undo={undo}").text)
    games = tries(story, player, suits, undo)
    wins = list(filter(clean, games))
    rate = f" {round(100 * len(wins) / len(games))}%" if games else ""
    bests = wins and (
        clock_face(min(e.seconds for e in wins)),
        min(e.moves for e in wins),
        max(1300 - e.moves - e.undos for e in wins),
    )
    expected = [
        f"Played {len(games)} Won {len(wins)}{rate} ",
        f"Won with help {sum(map(stands, games)) - len(wins)} ",
        "Best time {} Fewest moves {} Best score {} ".format(*bests or "–––"),
        "Win streak {} best {} ".format(*win_streaks(games)),
    ]
    if undo == "free":
        expected.append("Daily streak {} best {} ".format(*daily_streaks(story, player, suits)))
    places = [e.place for e in story.of(player) if e.place and suits == 1]
    expected.append(f"Races {len(places)} First {places.count(1)} Second {places.count(2)} ")
    assert [text for text in expected if text not in page] == [], page


def check_own_pages(story, player):
    client = story.browser(player)
    for suits, undo in [(1, "free"), (1, "none"), (2, "free")]:
        check_profile(story, client, player, suits, undo)
    over = [e for e in story.of(player) if e.ended and (e.moved or e.game.deadline)]
    pages = "".join(client.get(f"/games/?page={n + 1}").text for n in range(len(over) // 25 + 1))
    rows = re.findall(
        r'/games/(\w+)/replay/.*?</td>\s*<td><span class="badge.*?>(.*?)<', pages, re.S
    )
    assert dict(rows) == {e.game.key: words(e) for e in over}
    for each in over[-2:]:
        assert f">{words(each)}</span></h1>" in client.get(f"/games/{each.game.key}/replay/").text
    if (streak := daily_streaks(story, player, 1)[0]) > 1:
        assert f"{streak} days in a row" in text_of(client.get("/").text)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_every_page_agrees_with_a_recount(clock, client, monkeypatch, seed):
    monkeypatch.setattr(ranking, "PAGE_SIZE", 2)
    story = Story(seed, clock)
    for _ in range(2):
        for _ in range(60):
            story.step()
        intake.tally_all()
        for suits in (1, 2):
            check_boards(story, client, suits)
        for player in story.players:
            check_own_pages(story, player)
            assert player.games.count() == len(story.of(player))
        Game.objects.update(tallied=False)  # all is tallied again in the second half
