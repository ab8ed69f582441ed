"""The `spiderweb` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError


def set_up() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "spider_site.settings"
    django.setup()


def main() -> None:
    try:
        set_up()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except DatabaseError as error:
        sys.exit(f"Cannot use the database: {str(error).splitlines()[0]}")
