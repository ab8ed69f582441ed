"""Keeps several workers alive, one process for each listening socket."""

import logging
import multiprocessing
import signal
import socket
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from spider_site.server import worker

logger = logging.getLogger(__name__)

_RESTART_PAUSE_SECONDS = 0.5


def supervise(host: str, listeners: list[socket.socket], metrics: tuple[str, int] | None) -> None:
    """Run until SIGTERM or SIGINT. Connections wait in a dead worker's socket for its successor."""

    def start(slot: int) -> BaseProcess:
        own_metrics = metrics and (metrics[0], metrics[1] + slot)
        process = multiprocessing.get_context("spawn").Process(
            target=worker.run, args=(host, listeners[slot], own_metrics)
        )
        process.start()
        return process

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers = [start(slot) for slot in range(len(listeners))]
    try:
        while wait([process.sentinel for process in workers]):
            time.sleep(_RESTART_PAUSE_SECONDS)
            for slot, process in enumerate(workers):
                if not process.is_alive():
                    logger.error("Worker %s ended with %s.", process.pid, process.exitcode)
                    workers[slot] = start(slot)
    except KeyboardInterrupt:
        for listener in listeners:
            listener.close()
        for process in workers:
            process.terminate()
        for process in workers:
            process.join()
