"""The page benchmark still runs, on a tiny seed."""

import subprocess
import sys

import pytest

from tests.support.server import ROOT


@pytest.mark.slow
def test_every_page_opens_on_a_seeded_database():
    command = [sys.executable, "-m", "benchmarks.pages", "--players", "200", "--requests", "1"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert "| Profile |" in run.stdout
