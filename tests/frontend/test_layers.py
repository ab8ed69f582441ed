"""Templates keep to the layers that the import contracts set for code."""

import re
import tomllib

from tests.support.server import ROOT

TEMPLATES = ROOT / "frontend" / "templates"
APP_OF_FOLDER = {"clubs": "events", "account": "accounts", "allauth": "accounts"}


def test_no_template_includes_one_from_a_layer_above():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    layers = project["tool"]["importlinter"]["contracts"][0]["layers"]
    depths = {
        app.rpartition(".")[2]: depth
        for depth, layer in enumerate(layers)
        for app in layer.split(" | ")
    }

    def depth_of(folder):
        return depths.get(APP_OF_FOLDER.get(folder, folder), depths["frontend"])

    upward = [
        (str(path.relative_to(TEMPLATES)), included)
        for path in TEMPLATES.glob("*/**/*.html")
        for included in re.findall(r'{% include "(\w+)/', path.read_text(encoding="utf-8"))
        if depth_of(included) < depth_of(path.relative_to(TEMPLATES).parts[0])
    ]
    assert upward == []
