"""`spiderweb solve`: solves numbered deals, or custom deals from a file."""

import json
import math
import re
import textwrap
from argparse import ArgumentTypeError
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from time import process_time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.engine import deals
from games.engine.cards import SUIT_COUNTS
from games.engine.deals import Deal
from games.engine.notation import write_action
from games.engine.pasted import BadDeal, read_deal
from games.engine.table import opening
from games.play.wording import why_bad_deal
lazy from games.solver import wins

_VERDICTS = {"won": "won", "lost": "proved lost", "unknown": "no win found"}


class Command(BaseCommand):
    help = "Solves numbered deals, or custom deals from a file."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--suits", type=int, choices=SUIT_COUNTS, required=True)
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("--deals", type=_numbers, metavar="A-B", help="a number or a range")
        source.add_argument("--file", type=Path, help="one deal of 104 cards a line")
        parser.add_argument(
            "--seconds", type=_seconds, default=10.0, help="CPU time for each deal (default: 10)"
        )
        parser.add_argument("--par", action="store_true", help="look for a short win")
        parser.add_argument("--json", action="store_true", help="print JSON, one deal a line")

    def handle(self, *args: Any, **options: Any) -> None:
        suits, numbers = options["suits"], options["deals"]
        chosen: Iterable[tuple[int, Deal]]
        if numbers:
            chosen, total = ((n, deals.numbered(n, suits)) for n in numbers), len(numbers)
        else:
            chosen = _read_file(options["file"], suits)
            total = len(chosen)

        wins.prepare()
        results: Counter[str] = Counter()
        for number, deal in tqdm(chosen, total=total, unit="deal", leave=False, disable=None):
            started = process_time()
            result, line = wins.solve(opening(deal), deal, options["seconds"])
            if options["par"] and result == "won":
                line = wins.par(deal, line, options["seconds"] - process_time() + started) or line
            seconds = round(process_time() - started, 4)
            results[result] += 1
            report = {"deal": number, "result": result, "moves": line, "cpu_seconds": seconds}
            text = json.dumps(report) if options["json"] else _readable(report, total == 1)
            with tqdm.external_write_mode():
                self.stdout.write(text)
                self.stdout.flush()
        if total > 1 and not options["json"]:
            self.stdout.write(", ".join(f"{results[key]} {_VERDICTS[key]}" for key in _VERDICTS))


def _numbers(text: str) -> range:
    match = re.fullmatch(r"\s*(\d{1,10})\s*(?:(?:-|–|\.\.)\s*(\d{1,10})\s*)?", text)
    if match and 1 <= int(match[1]) <= int(match[2] or match[1]) <= deals.LAST_NUMBER:
        return range(int(match[1]), int(match[2] or match[1]) + 1)
    raise ArgumentTypeError(
        f"give a number from 1 to {deals.LAST_NUMBER}, or a rising range such as 1-100"
    )


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError("give a number of seconds above 0, such as 0.5")


def _read_file(path: Path, suits: int) -> list[tuple[int, Deal]]:
    """Each deal with its line number. All are read first, so a bad line wastes no solving."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise CommandError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    found = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                found.append((number, read_deal(line, suits)))
        except BadDeal as error:
            raise CommandError(f"{path}, line {number}: {why_bad_deal(error)}") from error
    if not found:
        raise CommandError(f"{path} holds no deals.")
    return found


def _readable(report: dict[str, Any], with_moves: bool) -> str:
    moves = report["moves"]
    length = f" in {len(moves)} moves" if moves else ""
    verdict = _VERDICTS[report["result"]]
    text = f"Deal {report['deal']}: {verdict}{length} ({report['cpu_seconds']:.3f} s)"
    if with_moves and moves:
        text += "\nColumns count from 1. 3>7x2 moves two cards from column 3 to column 7.\n"
        text += textwrap.fill(" ".join(map(write_action, moves)), 80)
    return text
