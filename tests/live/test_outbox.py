"""The outbox, in front of a server whose `send` waits or fails."""

import asyncio

from games.live.outbox import MOST_UNREAD, Outbox


async def test_frames_go_out_in_order_and_the_close_goes_last():
    sent = []

    async def send(event):
        await asyncio.sleep(0)
        sent.append(event.get("text") or event["code"])

    outbox = Outbox({}, send)
    outbox.put("one")
    outbox.put("two")
    outbox.shut(4000, "")
    outbox.put("too late")
    await outbox.flush()
    assert sent == ["one", "two", 4000]


async def test_a_client_that_does_not_read_is_cut_off_and_its_frames_are_dropped():
    sent, reading = [], asyncio.Event()

    async def send(event):
        await reading.wait()
        sent.append(event["type"])

    outbox = Outbox({}, send)
    for _ in range(MOST_UNREAD // 1000 + 10):
        outbox.put("x" * 1000)
        await asyncio.sleep(0)
    reading.set()
    await outbox.flush()
    assert sent == ["websocket.send", "websocket.close"]


async def test_a_failing_send_reaches_nobody_who_speaks(caplog):
    async def send(event):
        raise OSError

    outbox = Outbox({}, send)
    outbox.put("one")
    await asyncio.sleep(0)
    assert outbox.is_shut
    outbox.put("two")
    assert not caplog.records
