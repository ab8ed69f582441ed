"""The bot in docs/protocol.md, run as its reader would run it."""

import re
import subprocess
import sys

import pytest

from tests.support.server import ROOT


@pytest.mark.slow
def test_the_example_bot_wins_its_game(site):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "protocol.md").read_text(), re.S)
    result = subprocess.run([sys.executable, "-c", code, site.url], capture_output=True, text=True)
    assert result.stdout.startswith("won in "), result.stdout + result.stderr
