import pytest

from tests.leaderboards.stories import known_daily


@pytest.fixture(autouse=True)
def _daily(site):
    known_daily()
