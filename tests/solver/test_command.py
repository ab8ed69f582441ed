"""`spiderweb solve`. These tests have no database, as the command needs none."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import deals
from games.engine.table import is_won, opening, play_line
from tests.solver.tables import DEAD_DEAL


def run(*arguments):
    output = StringIO()
    call_command("solve", *map(str, arguments), stdout=output)
    return output.getvalue()


def reports(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").splitlines()]


def test_json_has_a_winning_line_for_each_deal_in_order():
    found = reports("--suits", 2, "--deals", "616-618")
    assert [report["deal"] for report in found] == [616, 617, 618]
    for report in found:
        deal = deals.numbered(report["deal"], 2)
        assert report["result"] == "won"
        assert is_won(play_line(opening(deal), report["moves"], deal))
        assert report["cpu_seconds"] > 0


def test_par_gives_a_shorter_line():
    (first,), (short,) = (reports("--suits", 4, "--deals", 617, *more) for more in ([], ["--par"]))
    assert len(short["moves"]) < len(first["moves"])


def test_the_readable_form_sums_up_a_range_and_spells_out_a_single_deal():
    assert run("--suits", 1, "--deals", "1-3").endswith("3 won, 0 proved lost, 0 no win found\n")
    assert run("--suits", 1, "--deals", 1).split().count("deal") == 5


def test_a_file_may_have_a_byte_order_mark_blank_lines_and_windows_line_ends(tmp_path):
    file = tmp_path / "deals.txt"
    lines = [deals.to_text(deals.numbered(1, 4)).lower(), "", ",".join(DEAD_DEAL), " "]
    file.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    found = reports("--suits", 4, "--file", file)
    assert [(report["deal"], report["result"]) for report in found] == [(1, "won"), (3, "lost")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{deals.to_text(DEAD_DEAL)}\n\nAS 1X".encode(), "line 3: Card 2"),
        (b"\n", "holds no deals"),
        ("AS".encode("utf-16"), "not UTF-8"),
        (None, "Cannot read"),
    ],
    ids=["bad card", "empty", "other encoding", "missing"],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, message):
    file = tmp_path / "deals.txt"
    if content:
        file.write_bytes(content)
    with pytest.raises(CommandError, match=message):
        run("--suits", 4, "--file", file)


@pytest.mark.parametrize(
    "arguments", ["--deals=0", "--deals=9-1", "--deals=1-2147483648", "--deals=1 --seconds=nan"]
)
def test_a_bad_number_is_refused(arguments):
    with pytest.raises(CommandError, match="give a number"):
        run("--suits", 1, *arguments.split())
