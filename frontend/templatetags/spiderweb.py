"""Times, suit counts and icons, as every page writes them."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.play.wording import write_suits
from leaderboards import writing

register = template.Library()


@register.filter
def duration(milliseconds: float | str | None) -> str:
    """A time as a clock shows it: 4:07 or 1:02:33, and a dash for no time."""
    if milliseconds is None or milliseconds == "":
        return "–"
    return writing.duration(int(milliseconds))


@register.filter
def suit_count(suits: int) -> str:
    return write_suits(suits)


@register.simple_tag
def icon(name: str) -> SafeString:
    """A picture from img/icons.svg. It is hidden from screen readers, so put words beside it."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("img/icons.svg"),
        name,
    )


@register.simple_tag
def preload(modules: str) -> SafeString:
    """Fetch a script's imports at once, instead of one round trip for each level."""
    paths = [(static(f"js/{module}.js"),) for module in modules.split()]
    return format_html_join("", '<link rel="modulepreload" href="{}">', paths)
