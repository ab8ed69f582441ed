"""A real network path between the browser and the server, which a test can slow, hold or cut."""

import re
import socket
import time
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Lock, Thread


def forgive_network_errors(console):
    console[:] = [message for message in console if not re.search("WebSocket|net::ERR_", message)]


class Link:
    def __init__(self, port):
        self.round_trip = 0
        """In seconds."""
        self.answering = Event()
        """While it is clear, what the server sends is held back."""
        self.answering.set()
        self.down = False
        self._port = port
        self._sockets = []
        self._joining = Lock()  # a cut must not meet a connection that is half made
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Drop every connection with whatever was on its way, and take no more until `mend`."""
        with self._joining:
            self.down = True
            while self._sockets:
                with suppress(OSError), self._sockets.pop() as each:
                    each.shutdown(socket.SHUT_RDWR)
        self.answering.set()

    def mend(self):
        self.down = False

    def close(self):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                with self._joining:
                    self._join(browser)

    def _join(self, browser):
        server = socket.socket()
        if self.down or server.connect_ex(("127.0.0.1", self._port)):
            browser.close()
            server.close()
            return
        self._sockets += [browser, server]
        self._carry(browser, server, None)
        self._carry(server, browser, self.answering)

    def _carry(self, source, target, gate):
        on_the_way = SimpleQueue()
        target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

        def read():
            with suppress(OSError):
                while data := source.recv(65536):
                    on_the_way.put((time.monotonic() + self.round_trip / 2, data))
            on_the_way.put(None)

        def write():
            with suppress(OSError):
                for due, data in iter(on_the_way.get, None):
                    time.sleep(max(due - time.monotonic(), 0))
                    if gate:
                        gate.wait()
                    target.sendall(data)
                target.shutdown(socket.SHUT_WR)

        for work in (read, write):
            Thread(target=work, daemon=True).start()
