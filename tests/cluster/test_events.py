"""A full event on two workers, one of which is killed."""

import asyncio
import csv

import pytest

from tests.support.room import Phone, web
from tests.support.server import Server, prepared

PLAYERS, OFFLINE, MOVES = 200, 5, 4


async def until(condition):
    async with asyncio.timeout(240):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_an_event_of_200_goes_on_through_a_killed_worker_and_an_absent_host(
    cluster, tmp_path
):
    with Server(prepared(tmp_path), **cluster.env) as doomed:
        both = [doomed.url, cluster.one.url]
        async with web() as http:
            host = Phone(http, both, None)
            plan = {"name": "Big night", "rounds": 2, "break_seconds": 5, "plays": "off"}
            key = await host.post("/events/new/", suits=1, format="full", **plan)
            phones = [
                Phone(http, both[:: (-1) ** n], key, moves=MOVES, pause=0.5) for n in range(PLAYERS)
            ]
            await asyncio.gather(*(each.join(f"Player {n}") for n, each in enumerate(phones)))
            with pytest.raises(AssertionError, match="This event is full"):
                await Phone(http, both, key).join()

            # The first round has players who are offline, and it is not kept for their 15 minutes.
            present, offline = phones[OFFLINE:], phones[:OFFLINE]
            attending = [asyncio.create_task(each.attend()) for each in present]
            await host.post(f"/events/{key}/start/")
            await until(lambda: sum(bool(each.answered) for each in present) > PLAYERS // 2)
            doomed.kill()
            await until(lambda: present[0].event["round"] == 2)
            attending += [asyncio.create_task(each.attend()) for each in offline]
            await asyncio.wait_for(asyncio.gather(*attending), 240)
            results = await http.get(f"{cluster.two.url}/events/{key}/results.csv")

    assert sum(each.reconnections > 0 for each in present) > PLAYERS // 3
    assert [len(each.answered) for each in phones] == [1] * OFFLINE + [2] * len(present)
    assert len({str(each.event["standings"]) for each in phones}) == 1
    rows = {row["name"]: row for row in csv.DictReader(results.text.splitlines())}
    assert len(rows) == PLAYERS
    for n, phone in enumerate(phones):
        row, line = rows[f"Player {n}"], phone.event["standings"][phone.event["line"]]
        first, second = int(row["round 1 points"]), int(row["round 2 points"])
        assert (first > 0, second > 0) == (n >= OFFLINE, True)
        assert (line["name"], line["points"]) == (f"Player {n}", first + second)
    for server in (doomed, cluster.one, cluster.two):
        assert "Traceback" not in server.log()
