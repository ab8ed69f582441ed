"""What a player may be called, and when two names count as the same."""

import re
import secrets
import unicodedata
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

LONGEST = 24
DELETED = "Deleted player"
TAKEN = gettext_lazy("That name is taken.")

_PUNCTUATION = " -_.'’·・"
# Letters and marks that draw nothing: the grapheme joiner, Hangul fillers, Khmer inherent vowels,
# variation selectors and the Egyptian blanks.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0"
    "\U00013440-\U00013442\U00016fe4\U000e0100-\U000e01ef]"
)
# Persian, Sinhala and Indic keyboards type these inside ordinary words.
_JOINERS = dict.fromkeys([0x200C, 0x200D])
_MOST_MARKS_ON_A_LETTER = 4
_RESERVED = re.compile(r"^deleted|(?<![^\W\d_])(guest|bot)(?![^\W\d_])")
_OF_A_GUEST = re.compile(r"Guest (\d+)")
_LOOK_ALIKE_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC", "CHEROKEE", "ARMENIAN"}


def for_guest() -> str:
    return f"Guest {1000 + secrets.randbelow(9000)}"


def shown(name: str) -> str:
    """In the reader's language, if it is one that the site gave. js/names.js does the same."""
    if guest := _OF_A_GUEST.fullmatch(name):
        return _("Guest %(number)s") % {"number": guest[1]}
    return _("Deleted player") if name == DELETED else name


def tidy(typed: str) -> str:
    """The name as it is stored and shown. NFKC would respell Thai and Lao."""
    return " ".join(unicodedata.normalize("NFC", typed.translate(_JOINERS)).split())


def fold(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    # The usual folding keeps the dotted and dotless I of Turkish apart from their capitals.
    folded = _plain(tidy(name)).casefold().replace("ı", "i").replace("i\u0307", "i")  # noqa: RUF001
    return _plain(folded.replace("’", "'"))


def validate(name: str) -> None:
    """For a tidy name. Whether it is taken is another question."""
    plain = _plain(name)
    if len(name) > LONGEST or len(plain) > 2 * LONGEST:  # one ligature can hold a whole phrase
        raise ValidationError(_("A name can have %(most)s characters at most.") % {"most": LONGEST})
    if name != tidy(name) or _INVISIBLE.search(name) or not name.isprintable():
        raise ValidationError(_("A name cannot hold invisible or unusual characters."))
    kinds = "".join(" " if c in _PUNCTUATION else unicodedata.category(c)[0] for c in plain)
    if set(kinds) - set("LMN "):
        raise ValidationError(_("Use letters, digits, spaces and - _ . ' only."))
    if not set(kinds) & set("LN"):
        raise ValidationError(_("A name needs a letter or a digit."))
    if re.search(f"(^| )M|M{{{_MOST_MARKS_ON_A_LETTER + 1}}}", kinds):
        raise ValidationError(_("A name cannot hold loose or piled-up accents."))
    if any(len(_scripts(word) & _LOOK_ALIKE_SCRIPTS) > 1 for word in re.split(r"[\W_]", plain)):
        raise ValidationError(_("A word cannot mix alphabets that look alike."))
    if is_reserved(name):
        raise ValidationError(_("That would look like a guest, a bot or a deleted player."))


def is_reserved(name: str) -> bool:
    folded = fold(name)
    return bool(_RESERVED.search(folded)) or re.sub(r"\d{4}", "1000", folded) in _given_names()


@cache
def _given_names() -> set[str]:
    """As each language shows them."""
    given = set()
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            given |= {fold(shown("Guest 1000")), fold(shown(DELETED))}
    return given


def _plain(name: str) -> str:
    """With wide, bold and joined letters as ordinary ones."""
    return unicodedata.normalize("NFKC", name)


def _scripts(word: str) -> set[str]:
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in word}
