"""What is left of a static file when it is served."""

from spider_site.assets import SOURCE, served_text

SCRIPT = """\
// What it is for.

/**
 * @param {string} name
 */
export function address(/** @type {string} */ name) {
  // A reason.
  return `https://example.com/*/${name ? `, ${name} and` : ""}  too`;
}
"""


def test_a_script_loses_its_comments_and_keeps_its_text(tmp_path):
    (tmp_path / "address.js").write_text(SCRIPT)
    assert served_text(tmp_path / "address.js").splitlines() == [
        "export function address(name) {",
        'return `https://example.com/*/${name ? `, ${name} and` : ""}  too`;',
        "}",
    ]


def test_the_empty_switches_of_the_themes_keep_their_space():
    assert "--dark: ;" in served_text(SOURCE / "css" / "theme.css")
