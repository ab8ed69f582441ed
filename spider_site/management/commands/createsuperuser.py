"""`spiderweb createsuperuser`: Django's, which here also works before the first `serve`."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from spider_site import database


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        database.migrate()
        return super().execute(*args, **options)
