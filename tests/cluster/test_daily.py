"""A daily whose players and viewers are on different workers."""

from games.dailies import days
from tests.leaderboards import stories

_KNOWN_DAILY = "from tests.leaderboards import stories; stories.known_daily()"


def test_a_win_on_one_worker_reaches_the_open_boards_of_both(cluster):
    cluster.one.shell(_KNOWN_DAILY)
    viewers = [server.visitor() for server in (cluster.one, cluster.two)]
    boards = [viewer.socket(f"/ws/daily/1/{days.today()}/") for viewer in viewers]
    assert [board.receive() for board in boards] == [{"type": "changed"}] * 2

    dora = cluster.one.visitor().sign_up("dora")
    table = dora.table(dora.create("/daily/1/play/"))
    table.play(stories.known(1)["moves"])

    # Either worker may take the win in, and only that one announces it.
    assert [board.receive() for board in boards] == [{"type": "changed"}] * 2
    page = dora.http.get(f"{cluster.two.url}/daily/1/")
    assert [row.split()[-1] for row in stories.shown(page)] == ["dora"]
