"""`spiderweb serve`: checks the set-up, migrates and runs the workers."""

import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from games.play import solving
from spider_site import assets, database
from spider_site.server import listening, sharing, supervisor, worker


class Command(BaseCommand):
    help = "Migrate the database and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--host", default="127.0.0.1", help="0.0.0.0 lets in others (default: %(default)s)")
        add("--port", type=int, default=8000, help="0 picks a free one (default: %(default)s)")
        add("--workers", type=int, default=1, help="more than one needs PostgreSQL and Redis")
        add("--metrics-port", type=int, help="Prometheus port of the first worker (default: off)")
        add("--metrics-host", default="127.0.0.1", help="(default: %(default)s)")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and (missing := sharing.missing_services()):
            raise CommandError(f"Several workers need shared services. Set {missing}.")
        listeners = _listen(host, port, workers)
        if settings.EMAIL_URL and not (settings.PUBLIC_URL or listening.is_loopback(listeners[0])):
            raise CommandError(
                "Set SPIDER_URL to this site's address, so that links in e-mails cannot be forged."
            )
        metrics = None
        if options["metrics_port"]:
            metrics = (options["metrics_host"], options["metrics_port"])
        sharing.claim_data_directory()
        if workers == 1:
            solving.warm_up()  # beside the rest, since a first fresh deal waits for it
        database.migrate()
        assets.collect()
        addresses = " or ".join(listening.addresses(host, listeners[0]))
        self.stdout.write(f"Spiderweb keeps its files in {settings.DATA_DIR}")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Listening at {addresses}")
        self.stdout.write(f"Play at {settings.PUBLIC_URL or addresses}")
        self.stdout.flush()
        if workers == 1:
            worker.run(host, listeners[0], metrics)
        else:
            supervisor.supervise(host, listeners, metrics)


def _listen(host: str, port: int, workers: int) -> list[socket.socket]:
    if not 0 <= port < 2**16:
        raise CommandError("--port must be between 0 and 65535.")
    try:
        return listening.listen(host, port, workers)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise CommandError(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --host or --port."
        ) from error
