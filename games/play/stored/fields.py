"""A deal's text as the database holds it: one letter for each card, a third of the size."""

from string import ascii_letters
from typing import Any

from django.db import models

# These letters are in every database. Never change one.
_CARDS = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
LETTERS = dict(zip(_CARDS, ascii_letters, strict=True))
_SPELLED = {ord(letter): f"{card} " for card, letter in LETTERS.items()}


class CardsField(models.TextField):
    def get_prep_value(self, value: Any) -> str:
        return "".join(map(LETTERS.__getitem__, value.split()))

    def from_db_value(self, value: str | None, *_: Any) -> str | None:
        return value and value.translate(_SPELLED).rstrip()
