"""Two hosts that share a real PostgreSQL and Redis, each with its own data directory."""

from types import SimpleNamespace

import pytest

from tests.support.server import Server, prepared
from tests.support.services import Postgres, Redis


@pytest.fixture(scope="package")
def _cluster(tmp_path_factory):
    with Postgres() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "SPIDER_SECRET_KEY": "k" * 50}
        with (
            Server(prepared(tmp_path_factory.mktemp("one")), **env) as one,
            Server(prepared(tmp_path_factory.mktemp("two")), **env) as two,
        ):
            yield SimpleNamespace(postgres=postgres, redis=redis, env=env, one=one, two=two)


@pytest.fixture
def cluster(_cluster):
    yield _cluster
    for server in (_cluster.one, _cluster.two):
        server.dismiss_visitors()
