"""Runs a list of `spider_site/settings/player_steps.py`, by which the apps above take part."""

from typing import Any

from django.utils.module_loading import import_string


def run(steps: list[str], *arguments: object) -> list[Any]:
    return [import_string(step)(*arguments) for step in steps]
