"""Compiled code is cached, and never used once its source has changed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from games.solver import compiling

INNER = "from kernels.compiling import kernel\n@kernel\ndef inner():\n    return {}\n"
OUTER = """
from kernels.compiling import kernel_entry
from kernels.inner import inner
@kernel_entry
def outer():
    return inner()
print(outer(), "cached" if outer.stats.cache_hits else "compiled")
"""


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "kernels"
    folder.mkdir()
    shutil.copy(compiling.__file__, folder)
    (folder / "inner.py").write_text(INNER.format(1))
    (folder / "outer.py").write_text(OUTER)
    return folder


def run(package: Path):
    home = str(package.parent / "home")
    env = {**os.environ, "HOME": home, "XDG_CACHE_HOME": home, "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-B", "-m", "kernels.outer"]
    return subprocess.check_output(command, cwd=package.parent, env=env, text=True).strip()


def test_a_change_to_a_kernel_in_another_file_is_compiled(package):
    assert run(package) == "1 compiled"
    (package / "inner.py").write_text(INNER.format(2))
    assert run(package) == "2 compiled"
    assert run(package) == "2 cached"


def test_the_cache_goes_to_the_users_folder_when_the_package_cannot_hold_it(package):
    (package / "__pycache__").touch()  # unlike a permission, a file in the way stops root too
    assert run(package) == "1 compiled"
    assert run(package) == "1 cached"
    assert list((package.parent / "home").rglob("*.nbi"))
