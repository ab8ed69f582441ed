"""`manage.py runserver`: Daphne's own, which also reloads for a changed style or script."""

from typing import Any

from daphne.management.commands import runserver
from django.dispatch import receiver
from django.utils.autoreload import BaseReloader, autoreload_started

from spider_site import assets

Command = runserver.Command


@receiver(autoreload_started)
def watch_static_files(sender: BaseReloader, **_: Any) -> None:
    sender.watch_dir(assets.SOURCE, "**/*")
