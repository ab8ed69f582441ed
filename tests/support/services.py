"""Real PostgreSQL and Redis servers on loopback, which tests start and stop themselves."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

_claims = []


def program(name, package):
    """The path of a program that a test needs. Without it, the test skips."""
    debian = [
        *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
        "/usr/sbin",
    ]
    path = shutil.which(name, path=os.pathsep.join([*debian, os.environ["PATH"]]))
    return path or pytest.skip(f"needs {name}: apt-get install {package}")


def free_port():
    """A port that stays free for as long as this process lives, also while its server is down.

    The kernel hands out none this low by itself. A UDP socket of the same number keeps it from
    the tests in other processes.
    """
    while True:
        port, claim = 20_000 + secrets.randbelow(12_000), socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port


def wait_until(condition, seconds=60):
    """Poll until the condition gives something true, and return that."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"still false after {seconds} s"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [program("redis-server", "redis-server"), "--bind", "127.0.0.1", "--save", ""]
        self._process = subprocess.Popen(
            [*command, "--port", str(self.port)], stdout=subprocess.DEVNULL
        )
        wait_until(lambda: is_listening(self.port))

    def stop(self):
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Postgres:
    def __init__(self):
        self.port = free_port()
        self.url = f"postgres://spider@127.0.0.1:{self.port}/spiderweb"

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        self._run("pg_ctl", "start", "-w", "-D", "data", "-l", "log", "-o", options)

    def stop(self):
        """As abruptly as a crash."""
        self._run("pg_ctl", "stop", "-w", "-D", "data", "-m", "immediate")

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing is answered."""
        first = psutil.Process(int(Path(self.folder, "data/postmaster.pid").read_text().split()[0]))
        with ExitStack() as thaw:
            first.suspend()
            thaw.callback(first.resume)
            for child in first.children():
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
                    thaw.callback(child.resume)
            yield

    @contextmanager
    def unconfirmed(self):
        """Commits reach the disk and get no answer, since they wait for a standby."""
        self._await_standby("nobody")
        try:
            yield
        finally:
            self._await_standby("")

    def _await_standby(self, name):
        self._execute(f"ALTER SYSTEM SET synchronous_standby_names = '{name}'")
        self._execute("SELECT pg_reload_conf()")
        wait_until(lambda: self._execute("SHOW synchronous_standby_names").fetchone() == (name,))
        self._execute("CHECKPOINT")  # it is the checkpointer that puts this setting into force

    def _execute(self, statement):
        with psycopg.connect(self.url, autocommit=True) as database:
            return database.execute(statement)

    def __enter__(self):
        program("initdb", "postgresql")
        self.folder = tempfile.mkdtemp(prefix="spiderweb-postgres-")
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-D", "data", "-U", "spider", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "spider", "spiderweb")
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, name, *args):
        command = [program(name, "postgresql"), *args]
        subprocess.run(
            command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )
