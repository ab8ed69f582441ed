"""The watch socket and the spectator counts, against real servers."""

from tests.cards import won_game

LINE = won_game()["moves"]


def games_in(message):
    return [table["game"] for table in message["tables"]]


def audience_of(count):
    return lambda message: message == {"type": "audience", "count": count}


def test_a_game_appears_follows_its_moves_and_leaves_when_it_ends(site):
    ada, page = site.visitor(), site.visitor().socket("/ws/watch/")
    page.until(lambda message: not games_in(message))
    table = ada.table(key := ada.new_game(deal=617))
    table.play(LINE[:1])
    page.until(lambda message: games_in(message) == [key])
    state = table.play(LINE[1:30])
    (shown,) = page.until(lambda message: "30 moves" in message["html"])["tables"]
    assert shown["view"] == {name: state[name] for name in ("columns", "stock", "runs")}
    table.do("resign")
    assert key not in page.until(lambda message: not games_in(message))["html"]


def test_spectators_are_counted_for_the_player_and_on_the_watch_page(site):
    ada = site.visitor()
    ada.table(key := ada.new_game(deal=617)).play(LINE[:1])
    player, page = ada.socket(f"/ws/games/{key}/?audience"), site.visitor().socket("/ws/watch/")
    player.until(audience_of(0))
    first, _ = site.visitor().table(key), site.visitor().table(key)
    player.until(audience_of(2))
    page.until(lambda message: "2 watching" in message["html"])
    first.close()
    player.until(audience_of(1))


def test_a_socket_that_did_not_ask_is_never_told_the_count(site):
    ada = site.visitor()
    table = ada.table(key := ada.new_game(deal=617))
    site.visitor().socket(f"/ws/games/{key}/?audience").until(audience_of(1))
    assert table.next_after({"do": "ping"}) == {"type": "pong"}
