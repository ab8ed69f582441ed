"""Look-ups that share a query. When thousands of sockets open at once, the ORM is the cost."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from itertools import islice

from games.live.tasks import spawn
from games.live.threads import in_thread

_MOST_KEYS = 200


class Batched[K: Hashable, V]:
    """Wraps a function that reads many keys at once, for callers who each want one.

    A lone caller waits for nobody. Those who come during a query share the next one, so an answer
    is always read after it was asked for. Callers of one key share its value.
    """

    def __init__(self, read: Callable[[list[K]], Mapping[K, V]]) -> None:
        self._read = read
        self._waiting: dict[K, asyncio.Future[V | None]] = {}
        self._reading = False

    async def __call__(self, key: K) -> V | None:
        if key not in self._waiting:
            self._waiting[key] = asyncio.get_running_loop().create_future()
        if not self._reading:
            self._reading = True
            spawn(self._read_waiting())
        return await asyncio.shield(self._waiting[key])

    async def _read_waiting(self) -> None:
        while keys := list(islice(self._waiting, _MOST_KEYS)):
            answers = {key: self._waiting.pop(key) for key in keys}
            try:
                found = await in_thread(self._read, keys)
            except Exception as error:
                for answer in answers.values():
                    answer.set_exception(error)
            else:
                for key, answer in answers.items():
                    answer.set_result(found.get(key))
        self._reading = False
