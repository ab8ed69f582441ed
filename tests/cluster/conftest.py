"""Two hosts that share a real PostgreSQL and Redis, each with its own data directory."""

from types import SimpleNamespace

import pytest

from tests.support.server import Server
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    with Postgres() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "SPIDER_SECRET_KEY": "k" * 50}
        with (
            Server(tmp_path_factory.mktemp("one"), **env) as one,
            Server(tmp_path_factory.mktemp("two"), **env) as two,
        ):
            yield SimpleNamespace(postgres=postgres, redis=redis, env=env, one=one, two=two)
