"""The player's settings that change how a page looks."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from frontend.settings.form import LOOKS, attribute_for
from games.accounts.preferences import Preferences

register = template.Library()


@register.simple_tag
def looks(preferences: Preferences | str) -> SafeString:
    """Attributes for the root element. A page that is made without a request has no preferences."""
    worn = {attribute_for(name): getattr(preferences or Preferences(), name) for name in LOOKS}
    attributes = [
        name if value is True else format_html('{}="{}"', name, value)
        for name, value in worn.items()
        if value
    ]
    return format_html_join(" ", "{}", zip(attributes))
