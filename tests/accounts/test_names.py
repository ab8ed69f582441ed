import pytest
from django.db import IntegrityError

from games.accounts import services
from games.accounts.models import User
from games.live.refusal import Refusal
from tests.support import factories

# ruff: noqa: RUF001


@pytest.mark.parametrize(
    "name",
    [
        "Zoë O’Neil", "हिन्दी खिलाड़ी", "น้ำผึ้ง", "蜘蛛", "さくら・花", "거미", "عنكبوت", "עַכָּבִישׁ",
        "Паук 7", "Αράχνη", "Nguyễn", "சிலந்தி", "Abbot", "Ada Паук", "A",
    ],
)  # fmt: skip
def test_a_name_in_any_script_signs_up_and_in(person, name):
    assert person(name).player.name == name
    again = person()
    again.sign_in(f"  {name.upper()} ")
    assert again.player.name == name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ada", "aDA"),
        ("Émile", "e\u0301MILE"),
        ("Straße", "STRASSE"),
        ("Паук", "пАУК"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("Işık", "IŞIK"),
        ("ipek", "İPEK"),
        ("Ada", "Ａｄａ"),
        ("Ada", "A\u200dda"),
        ("Ada L", "ada \u00a0 l"),
        ("O'Neil", "O’Neil"),
    ],
)
def test_a_name_is_taken_in_every_spelling(person, first, second):
    person(first)
    response = person().sign_up(second, password1="my own words", password2="my own words")
    assert (response.status_code, "That name is taken." in response.text) == (400, True)
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=second)])


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Guest 4821", "look like a guest"),
        ("gUEST4821", "look like a guest"),
        ("Ｇｕｅｓｔ", "look like a guest"),
        ("Easy bot", "look like a guest"),
        ("deleted_player", "look like a guest"),
        ("Gu\u0435st 1", "mix alphabets"),
        ("Ada\u202e", "invisible"),
        ("A\u200bda", "invisible"),
        ("Ada\u3164", "invisible"),
        ("Ada\ufe0f", "invisible"),
        ("A\u00adda", "invisible"),
        ("A\x00", "invisible"),
        ("<b>Ada</b>", "Use letters"),
        ("Ada (guest)", "Use letters"),
        ("Z" + "\u0336" * 9, "piled-up"),
        ("\u0301a", "loose"),
        ("...", "needs a letter"),
        ("a" * 25, "24 characters"),
        ("\ufdfa" * 24, "24 characters"),
    ],
)
def test_a_misleading_name_is_refused_with_the_reason(person, name, cause):
    response = person().sign_up(name)
    assert (response.status_code, cause in response.text) == (400, True)
    with pytest.raises(Refusal, match=cause):
        services.rename(factories.guest(), name)


def test_a_guest_may_share_a_name_with_a_guest_but_not_with_a_member(db):
    factories.member("Ada")
    for _ in range(2):
        services.rename(guest := factories.guest(), "  Grace  H ")
        guest.refresh_from_db()
        assert (guest.name, guest.is_guest) == ("Grace H", True)
    with pytest.raises(Refusal, match="taken"):
        services.rename(guest, "ADA")


def test_a_new_name_is_the_one_to_sign_in_with_and_frees_the_old(person):
    ada = person("Ada")
    assert ada.post("/accounts/", {"name": "Countess"}).status_code == 302
    assert ada.player.name == "Countess"
    assert person().sign_in("countess").status_code == 302
    assert person().sign_in("Ada").status_code == 400
    refused = person("Ada").post("/accounts/", {"name": "COUNTESS"})
    assert (refused.status_code, "That name is taken." in refused.text) == (400, True)


def test_a_member_may_change_only_the_case_of_their_name(person):
    ada = person("ada")
    ada.post("/accounts/", {"name": "ADA"})
    assert ada.player.name == "ADA"


def test_a_refused_name_comes_back_as_text(person):
    for page in (
        person().sign_up('"><script>'),
        person().sign_in('"><script>'),
        person("Ada").post("/accounts/", {"name": '"><script>'}),
    ):
        assert "&quot;&gt;&lt;script&gt;" in page.text
        assert '"><script>' not in page.text
