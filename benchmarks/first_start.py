"""Times a first start, with nothing compiled: until a page, a fresh deal, and the whole solver.

python -m benchmarks.first_start
"""

import tempfile
import time

from tests.support.server import Server
from tests.support.services import wait_until


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        with Server(folder, NUMBA_CACHE_DIR=f"{folder}/solver") as server:
            print(f"A page: {time.monotonic() - began:.1f} s")
            server.visitor().new_game(suits=4)
            print(f"A fresh deal: {time.monotonic() - began:.1f} s")
            wait_until(lambda: "The solver is ready." in server.log(), 600)
            print(f"The whole solver: {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    main()
