"""Look-ups that share a query."""

import asyncio

import pytest

from games.live.batches import Batched


async def test_callers_share_one_read_and_each_gets_its_own_answer():
    reads = []
    double = Batched(lambda keys: reads.append(keys) or {key: 2 * key for key in keys if key})
    assert await asyncio.gather(*map(double, [1, 2, 1, 0])) == [2, 4, 2, None]
    assert await double(1) == 2
    assert reads == [[1, 2, 0], [1]]


async def test_a_failed_read_reaches_its_callers_and_the_next_one_works():
    invert = Batched(lambda keys: {key: 1 / key for key in keys})
    with pytest.raises(ZeroDivisionError):
        await invert(0)
    assert await invert(2) == 0.5


async def test_a_caller_who_gives_up_leaves_the_others_their_answer():
    same = Batched(lambda keys: {key: key for key in keys})
    first, second = (asyncio.create_task(same("key")) for _ in range(2))
    await asyncio.sleep(0)
    first.cancel()
    assert await second == "key"
