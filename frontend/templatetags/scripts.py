"""The tag that puts a script on a page."""

from collections.abc import Iterable
from functools import cache
from json import JSONEncoder

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from frontend import scripts

register = template.Library()


@register.simple_tag
def script(module: str) -> SafeString:
    """A module under js/, with its words in the page's language.

    Its imports are fetched at once, instead of in one round trip for each level.
    """
    return _tags(module, get_language())


@register.simple_tag
@cache
def fetch_ahead(module: str) -> SafeString:
    """Fetch a module that the next page will run, and its imports."""
    return _preloads([module, *scripts.imports(module)])


@cache
def _tags(module: str, language: str) -> SafeString:
    words = scripts.words(module, language)
    return format_html(
        '{}<script type="module" src="{}"></script>{}',
        json_script(words, f"words:{module}", _Compact) if words else "",
        static(f"js/{module}.js"),
        _preloads(scripts.imports(module)),
    )


def _preloads(modules: Iterable[str]) -> SafeString:
    paths = [(static(f"js/{name}.js"),) for name in modules]
    return format_html_join("", '<link rel="modulepreload" href="{}">', paths)


class _Compact(JSONEncoder):
    def __init__(self, **_: object) -> None:
        super().__init__(ensure_ascii=False, separators=(",", ":"))
