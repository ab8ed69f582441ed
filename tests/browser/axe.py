"""Accessibility checks with axe-core, which `npm ci` installs."""

import pytest

from tests.support.server import ROOT

SOURCE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

_RUN = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`));
}"""


def violations(page):
    if not SOURCE.exists():
        pytest.skip("axe-core is missing: install Node, then run `npm ci`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(SOURCE.read_text())
    return page.evaluate(_RUN)
