"""A long series of games, which can be stopped and taken up again."""

import argparse
import json
import os
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any

from tqdm import tqdm


def add_choice_of_games(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--suits", type=int, choices=(1, 2, 4), default=4)
    parser.add_argument("--games", type=int, default=200, help="how many, with those in the log")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="the most CPU time")
    parser.add_argument("--log", type=Path, default=os.devnull, help="keeps each game's result")


def results(play: Callable[[int], Any], options: argparse.Namespace) -> list[Any]:
    """Of the games numbered from 1. Those in the log are not played again."""
    with options.log.open("a+", encoding="utf-8", buffering=1) as log:
        log.seek(0)
        found, deadline = [json.loads(line) for line in log], process_time() + options.seconds
        for number in tqdm(range(len(found) + 1, options.games + 1), disable=None, leave=False):
            if process_time() > deadline:
                break
            found.append(play(number))
            print(json.dumps(found[-1]), file=log)
    return found
