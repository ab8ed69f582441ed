"""`spiderweb createsuperuser`: Django's, which here also works before the first `serve`."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.db import connection

from spider_site import database


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        if not connection.introspection.table_names():
            database.migrate()
        return super().execute(*args, **options)
