"""What a page's script needs, read from its source: the modules that it imports, and its words."""

import gettext
import json
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import to_locale

_FOLDER = Path(__file__).parent / "static" / "js"
_STRING = r'("(?:[^"\\]|\\.)*")'
_IMPORT = re.compile(r'^(?:import|export) (?:[^;"]* from )?"(\.[^"]+)\.js";', re.MULTILINE)
_ANY_IMPORT = re.compile(r'"(\.\.?/[^"]+)\.js"')
_MARK = re.compile(rf"\bn?gettext\(\s*{_STRING}(?:,\s*{_STRING})?")


@cache
def imports(module: str) -> list[str]:
    """All that must arrive before the module can run."""
    return sorted(_reach(module, _IMPORT) - {module})


@cache
def words(module: str, language: str) -> dict[str, list[str]]:
    """The forms of each text that the module can come to show, in what it loads later too."""
    catalogue = gettext.translation(
        "djangojs", settings.LOCALE_PATHS[0], [to_locale(language)], fallback=True
    )
    translated = {}
    for one, many in marks(module):
        if many:
            forms = [catalogue.ngettext(one, many, count) for count in (1, 2)]
        else:
            forms = [catalogue.gettext(one)]
        if forms != ([one, many] if many else [one]):
            translated[one] = forms
    return translated


def marks(module: str) -> Iterator[tuple[str, str | None]]:
    """Each marked text, with its plural if it has one."""
    for name in sorted(_reach(module, _ANY_IMPORT)):
        for one, many in _MARK.findall(_source(name)):
            yield json.loads(one), json.loads(many) if many else None


def _reach(module: str, link: re.Pattern[str]) -> set[str]:
    found, waiting = set(), [module]
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            paths = link.findall(_source(name))
            waiting += [posixpath.normpath(f"{name}/../{path}") for path in paths]
    return found


def _source(module: str) -> str:
    """Without the comments that import types, which no browser follows."""
    text = (_FOLDER / f"{module}.js").read_text(encoding="utf-8")
    return re.sub(r"/\*\*.*?\*/", "", text, flags=re.DOTALL)
