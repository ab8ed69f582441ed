import pytest

from tests.leaderboards.stories import known_daily, wait_for_a_clear_day


@pytest.fixture(autouse=True)
def _daily(site):
    wait_for_a_clear_day()
    known_daily()
