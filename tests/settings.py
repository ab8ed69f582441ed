"""The real settings, on a throwaway database that a real `serve` can share with the tests."""

import atexit
import os
import shutil
import tempfile

from tests.support.services import Postgres

_folder = tempfile.mkdtemp(prefix="spiderweb-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
POSTGRES = Postgres() if os.environ.get("TEST_POSTGRES") else None

for _name in [name for name in os.environ if name.startswith("SPIDER_")]:
    del os.environ[_name]
os.environ.update(
    SPIDER_DATA_DIR=_folder,
    SPIDER_RATE_LIMITS="off",
    DATABASE_URL=POSTGRES.url if POSTGRES else f"sqlite:///{_folder}/test.sqlite3",
    REDIS_URL="",
    EMAIL_URL="",
)

from spider_site.settings import *  # noqa: E402, F403
from spider_site.settings import DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
