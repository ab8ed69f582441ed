"""`{% csrf_token %}` also writes the field that `games.accounts.once` reads: no form lacks it."""

import secrets

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.templatetags.static import static
from django.utils.html import format_html

from games.accounts.once import FIELD

register = template.Library()


class _Tokens(CsrfTokenNode):
    def render(self, context: template.Context) -> str:
        return format_html(
            '{}<input type="hidden" name="{}" value="{}"><script type="module" src="{}"></script>',
            super().render(context),
            FIELD,
            secrets.token_hex(16),
            static("js/once.js"),
        )


@register.tag
def csrf_token(*_: object) -> template.Node:
    return _Tokens()
