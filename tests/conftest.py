"""Fixtures for all tests.

`db` and `client` are pytest-django's, in this process. `site` is a real server on the tests' own
database, so a test can use the ORM beside it. Do not combine the two kinds in one test.
"""

import os
from contextlib import nullcontext
from datetime import timedelta

import hypothesis
import pytest
from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from games.dailies import days
from tests.support.server import Server
from tests.support.services import wait_until

hypothesis.settings.load_profile("ci")  # the same examples each time, and no time limits


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if "site" in item.fixturenames:
            item.add_marker("served")
        if "cluster" in item.fixturenames:  # which itself takes that long to start
            item.add_marker("slow")
    if settings.POSTGRES:
        users = {"_django_db_helper", "site"}
        items[:] = [
            item
            for item in items
            if users & set(item.fixturenames) or item.get_closest_marker("django_db")
        ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    with settings.POSTGRES or nullcontext():
        yield


@pytest.fixture(autouse=True)
def _clear_of_midnight():
    """Any page may show today's daily, so a change of day could spoil any test."""
    wait_until(lambda: days.ends_at(days.today()) - timezone.now() > timedelta(seconds=90), 120)


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(scope="session")
def _shared_server(django_db_setup):
    with Server(settings.DATA_DIR, DATABASE_URL=os.environ["DATABASE_URL"]) as server:
        yield server


@pytest.fixture
def site(_shared_server, django_db_blocker):
    """The shared server, on an empty database. It must log no traceback."""
    with django_db_blocker.unblock():
        wait_until(_delete_all_rows)
        _shared_server.visitor().get("/healthz")  # work that has just lost its rows fails meanwhile
        logged = len(_shared_server.log())
        yield _shared_server
        _shared_server.dismiss_visitors()
    news = _shared_server.log()[logged:]
    assert "Traceback" not in news, news


def _delete_all_rows():
    tables = [
        model._meta.db_table
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in ("auth", "contenttypes")
    ]
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for table in tables:
                cursor.execute(f"DELETE FROM {table}")
    except DatabaseError:  # the server was still writing for the test before
        return False
    return True
