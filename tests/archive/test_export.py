"""A game as text, and the check of its shuffle."""

import html
import re
import subprocess
from datetime import timedelta
from hashlib import sha256

import pytest
from django.utils import timezone

from games.archive.export import as_text
from games.engine.pasted import read_deal
from games.engine.state import fold
from games.play import dealing
from tests.cards import won_game
from tests.support import factories
from tests.support.server import ROOT
from tests.support.services import program

pytestmark = pytest.mark.django_db


def read_export(text):
    head, cards, moves = text.split("\n\n")
    facts = dict(line.split(": ", 1) for line in head.splitlines())
    return facts, cards.removeprefix("Cards:"), moves.split()[1:]


def read_action(word):
    if shift := re.fullmatch(r"(\d+)>(\d+)(?:x(\d+))?", word):
        return int(shift[1]) - 1, int(shift[2]) - 1, int(shift[3] or 1)
    return word


def test_an_export_is_enough_to_play_the_game_again_and_check_its_shuffle(client):
    game = factories.play(factories.game(), ["deal", "undo", *won_game()["moves"]])
    text = client.get(f"/games/{game.key}/export/").text
    facts, cards, moves = read_export(text)
    state = fold(read_deal(cards, int(facts["Suits"])), map(read_action, moves))
    assert (state.status, state.score) == (facts["Result"], int(facts["Score"]))
    hashed = " ".join([facts["Salt"], *cards.split()])
    assert sha256(hashed.encode()).hexdigest() == facts["Fingerprint"] == game.deal.fingerprint
    assert len(text) < 1500


def test_the_command_on_the_replay_page_prints_the_fingerprint_shown_at_the_start(client, ada):
    program("shasum", "perl")
    game = factories.game(ada)
    shown = re.search(r"\b[0-9a-f]{64}\b", client.get(game.get_absolute_url()).text)[0]
    page = client.get(f"/games/{factories.win(game).key}/replay/").text
    command = html.unescape(re.search(r'id="shuffle-check"><code>(.*?)</code>', page, re.DOTALL)[1])
    assert subprocess.check_output(command, shell=True, text=True).split()[0] == shown


def test_a_name_cannot_add_lines_to_an_export():
    game = factories.win(factories.game(factories.guest("ada\n\nScore: 9999")))
    facts, _, _ = read_export(as_text(None, game))
    assert (facts["Player"], facts["Score"]) == ("ada Score: 9999", str(game.score))


def test_the_text_of_a_game_in_play_has_its_moves_and_no_cards(ada):
    game = factories.play(factories.game(ada), ["deal", "undo"])
    text = as_text(ada, game)
    assert text.endswith("Moves:\ndeal undo\n")
    assert "Cards" not in text
    assert game.deal.salt not in text


def test_the_text_of_a_sealed_game_has_neither(ada):
    deal = dealing.numbered_deal(1, 617)
    deal.shown_to, deal.closes_at = "nobody", timezone.now() + timedelta(hours=1)
    text = as_text(ada, factories.win(factories.game(ada, deal, mode="daily")))
    assert "Result: won" in text
    for secret in ("Moves:", "Cards:", deal.salt):
        assert secret not in text


def test_the_documented_command_checks_the_documented_export(tmp_path):
    program("shasum", "perl")
    page = (ROOT / "docs" / "fair-play.md").read_text()
    command, example = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    (tmp_path / "game.txt").write_text(example)
    printed = subprocess.check_output(command, shell=True, text=True, cwd=tmp_path)
    assert printed.split()[0] == read_export(example)[0]["Fingerprint"]
