"""The catalogues hold all that the source says, and no more. `make translations` mends them."""

import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import polib
import pytest
from django.conf import settings
from django.utils import translation
from django.utils.translation import to_locale

from frontend import scripts
from games.accounts import names
from tests.support.server import ROOT
from tests.support.services import program

LOCALES = [to_locale(code) for code, _ in settings.LANGUAGES[1:]]
CATALOGUES = [
    f"frontend/locale/{locale}/LC_MESSAGES/{domain}.po"
    for locale in LOCALES
    for domain in ("django", "djangojs")
]


def texts_of(catalogue):
    return {
        (entry.msgctxt, entry.msgid, entry.msgid_plural): entry.msgstr or entry.msgstr_plural
        for entry in catalogue
    }


def test_no_marked_text_is_missing_from_a_catalogue_and_none_is_stale(tmp_path):
    program("xgettext", "gettext")
    for package in ("frontend", "games", "leaderboards", "spider_site"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / package, tmp_path / package, ignore=ignore)
    shutil.copy(ROOT / "manage.py", tmp_path)
    subprocess.run([sys.executable, tmp_path / "manage.py", "translations"], check=True)
    for name in CATALOGUES:
        kept, collected = (set(texts_of(polib.pofile(root / name))) for root in (ROOT, tmp_path))
        assert kept == collected, name


@pytest.mark.parametrize("name", CATALOGUES)
def test_a_catalogue_is_complete_and_compiled(name):
    catalogue = polib.pofile(ROOT / name)
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    compiled = polib.mofile(str((ROOT / name).with_suffix(".mo")))
    assert texts_of(compiled) == texts_of(catalogue)


@pytest.mark.parametrize("name", CATALOGUES)
def test_a_translation_keeps_the_blanks_and_the_markup(name):
    """Templates do not escape a translation, so a stray quote could end an attribute."""

    def fixed_parts(text):
        return set(re.findall(r'%\(\w+\)[-.\d]*[sdf]|%%|{\w+}|</?\w[^>]*>|["<>]', text))

    for entry in polib.pofile(ROOT / name):
        originals = [fixed_parts(text) for text in (entry.msgid, entry.msgid_plural) if text]
        for form in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fixed_parts(form) in originals, (entry.msgid, form)


def test_pages_can_carry_every_text_that_scripts_mark():
    folder = ROOT / "frontend" / "static" / "js"
    modules = [path.relative_to(folder).with_suffix("").as_posix() for path in folder.rglob("*.js")]
    carried = {text for module in modules for text, _ in scripts.marks(module)}
    assert carried == {entry.msgid for entry in polib.pofile(ROOT / CATALOGUES[1])}


class Unmarked(HTMLParser):
    """The words of a template that no tag translates."""

    SYNTAX = re.compile(
        r"{% (blocktranslate|comment).*?{% end\1 %}|{%.*?%}|{{.*?}}|{#.*?#}"
        r"|<(kbd|code|script|style)\b.*?</\2>|Spiderweb",
        re.DOTALL,
    )

    def __init__(self, source):
        super().__init__()
        self.words = []
        self.feed(self.SYNTAX.sub(" ", source))
        self.close()

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            if name in ("alt", "aria-label", "placeholder", "title"):
                self.handle_data(value or "")

    def handle_data(self, data):
        self.words += re.findall(r"[^\W\d_]{2,}", data)


def test_no_template_has_words_that_cannot_be_translated():
    assert Unmarked('<a title="Go on">{% translate "Play" %} now</a>').words == ["Go", "on", "now"]
    for path in (ROOT / "frontend" / "templates").rglob("*.html"):
        source = path.read_text(encoding="utf-8")
        if "admin" not in path.parts:
            assert Unmarked(source).words == [], path
            assert '<script type="module"' not in source, f"{path} needs the `script` tag"


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES[1:]])
@pytest.mark.parametrize("given", ["Guest 4821", names.DELETED])
def test_a_name_that_the_site_gave_is_translated_and_nobody_can_take_that(language, given):
    with translation.override(language):
        shown = names.shown(given)
        assert names.shown("Guestrow 12") == "Guestrow 12"
    assert shown != given
    assert names.is_reserved(shown.upper())
