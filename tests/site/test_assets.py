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


def test_a_script_loses_its_comments_and_keeps_its_text_and_line_numbers(tmp_path):
    (tmp_path / "address.js").write_text(SCRIPT)
    lines = served_text(tmp_path / "address.js").splitlines()
    assert {number: line for number, line in enumerate(lines, 1) if line} == {
        6: "export function address(name) {",
        8: 'return `https://example.com/*/${name ? `, ${name} and` : ""}  too`;',
        9: "}",
    }


def test_the_empty_switches_of_the_themes_keep_their_space():
    assert "--dark: ;" in served_text(SOURCE / "css" / "theme.css")
