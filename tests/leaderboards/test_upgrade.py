"""Release 1.0's results are counted again by today's rules."""

from contextlib import ExitStack

import pytest

from tests.leaderboards.stories import shown, text_of
from tests.packaging.test_stored_data import load
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, wait_until

# Ada won a solo game and a daily, each in 5:00. Zoë's daily was a burst, which 1.0 held.
_AS_1_0_COULD_HAVE_IT = """
    UPDATE play_game SET hints = 5 WHERE id = 6;
    UPDATE play_game SET ruling = '' WHERE id = 7;
    UPDATE leaderboards_attempt SET counts = 1, points = 100 WHERE game_id = 7;
"""


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_hinted_wins_and_bursts_leave_the_boards_and_races_get_their_places(tmp_path, database):
    with load(ROOT / "tests" / "data" / "release-1.0.sql", tmp_path / "backup") as backup:
        backup.executescript(_AS_1_0_COULD_HAVE_IT)
        [(day,)] = backup.execute("SELECT day FROM leaderboards_daily")
        [(key,)] = backup.execute("SELECT key FROM accounts_player WHERE name = 'Ada'")
    with ExitStack() as running:
        url = running.enter_context(Postgres()).url if database == "postgresql" else ""
        server = Server(tmp_path, DATABASE_URL=url)
        server.succeed("restore", "backup")
        stranger = running.enter_context(server).visitor()

        wait_until(lambda: shown(stranger.get(f"/daily/1/{day}/")) == [])
        assert shown(stranger.get("/leaderboards/fastest/")) == ["1 Ada"]
        assert "1 Ada 1 25 " in text_of(stranger.get("/leaderboards/week/", date=day).text)
        profile = text_of(stranger.get(f"/players/{key}/", suits=1).text)
        assert "Played 2 Won 1 50% Won with help 1 Best time 5:00" in profile
        assert "Races 3 First 2 Second 1" in profile
