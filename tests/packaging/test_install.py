"""Installs the project as its users do. This needs the package index, as `make test` does."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from spider_site.assets import served_text
from tests.support.server import ROOT, Server
from tests.support.services import program

PACKAGES = ("frontend", "games", "leaderboards", "spider_site")


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def commit_working_tree(repository):
    """A repository of the tree as it stands, so that the test sees uncommitted work too."""
    git = [program("git", "git"), f"--git-dir={repository}"]
    run(*git, "init", "--bare")
    git += [f"--work-tree={ROOT}", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Test", cwd=ROOT)
    return set(run(*git, "ls-files", *PACKAGES, cwd=ROOT).splitlines())


def files_in(environment):
    [packages] = environment.glob("lib/python*/site-packages")
    paths = [path for name in PACKAGES for path in (packages / name).rglob("*") if path.is_file()]
    return {path.relative_to(packages).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.slow
def test_a_wheel_and_a_git_url_install_the_same_site_which_plays_a_whole_game(tmp_path):
    environment, repository = tmp_path / "environment", tmp_path / "spiderweb.git"
    sources = commit_working_tree(repository)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
    [wheel] = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "venv", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    install = [*pip, "install", "--no-compile", "--constraint", ROOT / "requirements.lock"]

    run(*install, f"git+{repository.as_uri()}")
    from_git = files_in(environment)
    assert set(from_git) == sources
    run(*pip, "uninstall", "--yes", "spiderweb-solitaire")
    assert not files_in(environment)
    run(*install, wheel)
    assert files_in(environment) == from_git

    server = Server(tmp_path / "elsewhere", PATH=str(environment / "bin"), PYTHONPATH="")
    server.command = (str(environment / "bin" / "spiderweb"),)
    with server:
        visitor = server.visitor()
        key = visitor.new_game(suits=1)
        assert_styles_and_scripts_load(visitor, f"/games/{key}/")
        table = visitor.table(key)
        table.send(table.request("hint"))
        hint = table.receive(timeout=600)["move"]  # a new install compiles the whole solver first
        assert hint == "deal" or hint in table.state["legal"]
        assert table.play(table.do("solve")["line"])["status"] == "won"
        for page in ("/", "/accounts/signup/", "/daily/1/", f"/games/{key}/replay/"):
            assert_styles_and_scripts_load(visitor, page)
        assert "Bestenlisten" in visitor.http.get("/", headers={"Accept-Language": "de"}).text
    assert "Traceback" not in server.log()
    assert "All 1 games match" in server.run("verify_games").stdout


def assert_styles_and_scripts_load(visitor, path):
    page = visitor.get(path)
    assert page.status_code == 200
    links = set(re.findall(r'"(/static/[^"]+\.(?:css|js))"', page.text))
    assert any(link.endswith(".css") for link in links)
    for link in links:
        source = ROOT / "frontend" / "static" / Path(*Path(link).parts[3:])
        assert visitor.get(link).text == served_text(source)
