"""The hub, within one process."""

import asyncio

import pytest

from games.live.rooms.hub import Hub
from games.live.rooms.notes import Note


class Ear:
    def __init__(self):
        self.heard = asyncio.Queue()

    def hear(self, note):
        self.heard.put_nowait(note.text)

    async def next(self):
        return await asyncio.wait_for(self.heard.get(), 30)


@pytest.fixture
async def hub():
    hub = Hub()
    async with hub.running():
        yield hub


@pytest.fixture
async def ear(hub):
    await hub.join("room", ear := Ear())
    return ear


async def test_only_the_newest_note_of_a_topic_goes_out(hub, ear):
    for note in Note("room", "old"), Note("other", "elsewhere"), Note("room", "new"):
        hub.publish(note)
    hub.publish(Note("room", "aside", topic="aside"))
    assert [await ear.next(), await ear.next()] == ["new", "aside"]


async def test_an_urgent_note_replaces_the_one_that_waits(hub, ear):
    hub.publish(Note("room", "move"))
    hub.publish_now(Note("room", "win"))
    hub.publish(Note("room", "after", topic="after"))
    assert {await ear.next(), await ear.next()} == {"win", "after"}
    assert ear.heard.empty()


async def test_a_snapshot_is_passed_on_only_when_it_is_news(hub, ear):
    for seq in 3, 3, 2, 4:
        hub.catch_up(Note("room", str(seq), seq))
    assert [await ear.next(), await ear.next()] == ["3", "4"]


async def test_a_failing_listener_does_not_silence_the_next(hub):
    class Deaf:
        def hear(self, note):
            raise RuntimeError

    await hub.join("room", Deaf())
    await hub.join("room", ear := Ear())
    hub.publish(Note("room", "hello"))
    assert await ear.next() == "hello"


async def test_an_empty_room_is_forgotten(hub, ear):
    hub.leave("room", ear)
    assert not hub.rooms
