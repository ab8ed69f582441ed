"""The form field for a name."""

from typing import Any

from django import forms

from games.accounts import names


class NameField(forms.CharField):
    """Tidies what was typed and checks its form. `services.rename` says whether it is free."""

    default_validators = [names.validate]
    widget = forms.TextInput({"autocomplete": "username", "spellcheck": "false", "dir": "auto"})

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")
