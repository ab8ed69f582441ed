"""A real `spiderweb serve`, in a process of its own."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import httpx

from tests.support.services import free_port, wait_until
from tests.support.visitor import Visitor

ROOT = Path(__file__).resolve().parents[2]
_USUAL = {"DATABASE_URL": "", "SPIDER_DEAL_STOCK": "0"}  # filling a stock would only burn CPU
_PREPARE = "from spider_site import assets, database; database.migrate(); assets.collect()"


def prepared(folder):
    """Fills a data directory as a first start would, which spares its server three seconds."""
    shutil.copytree(_template(), folder, dirs_exist_ok=True)
    return folder


@cache
def _template():
    folder = Path(tempfile.mkdtemp(prefix="spiderweb-template-"))
    atexit.register(shutil.rmtree, folder)
    Server(folder).shell(_PREPARE)
    (folder / "secret_key").unlink()
    return folder


class Server:
    """Uses SQLite in `folder` and no rate limits, unless `env` says otherwise."""

    command = (sys.executable, str(ROOT / "manage.py"))

    def __init__(self, folder, *args, **env):
        self.folder = Path(folder)
        self.folder.mkdir(exist_ok=True)
        self.args = args
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | _USUAL | {"SPIDER_DATA_DIR": str(folder)} | env
        self._log = self.folder / f"serve-{self.port}.log"
        self._visitors = []

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.args],
                cwd=self.folder,
                env=self.env,
                stdout=log,
                stderr=log,
            )
        wait_until(self._is_up, 120)

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *args):
        """Another command, with this server's settings."""
        return subprocess.run(
            [*self.command, *args], cwd=self.folder, env=self.env, capture_output=True, text=True
        )

    def succeed(self, *args):
        """What a command prints. It must have no complaint."""
        result = self.run(*map(str, args))
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def shell(self, code):
        return self.succeed("shell", "--verbosity=0", "-c", code)

    def log(self):
        return self._log.read_text()

    def visitor(self):
        self._visitors.append(Visitor(self.url))
        return self._visitors[-1]

    def dismiss_visitors(self):
        while self._visitors:
            self._visitors.pop().close()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, _, error, __):
        if error:
            error.add_note(f"The server's log ends:\n{self.log()[-4000:]}")
        self.dismiss_visitors()
        self.stop()

    def _is_up(self):
        assert self.process.poll() is None, self.log()
        try:
            return httpx.get(f"{self.url}/healthz", verify=False, trust_env=False).is_success
        except httpx.TransportError:
            return False
