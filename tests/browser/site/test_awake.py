"""The screen stays on for someone who watches. Headless Chromium has none, so locks are counted."""

from tests.cards import won_game

COUNT_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });"""


def test_a_spectators_screen_stays_on_until_the_game_is_over(site, page):
    player = site.visitor()
    key = player.new_game(deal=617)
    table = player.table(key)
    table.play(won_game()["moves"][:2])
    page.add_init_script(COUNT_LOCKS)
    page.goto(f"/games/{key}/")
    page.wait_for_function("() => locks === 1")
    table.do("resign")
    page.wait_for_function("() => locks === 0")
