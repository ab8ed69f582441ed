from django.contrib.sessions.models import Session
from django.utils import timezone

from games.accounts.lifecycle import deletion
from games.accounts.lifecycle.signing_in import sign_in
from games.accounts.models import User
from games.accounts.sessions.players import players_of_sessions


def test_sockets_and_pages_agree_on_who_each_session_stands_for(person, django_assert_num_queries):
    people = {name: person(name) for name in ("member", "new password", "inactive", "expired")}
    for name in ("guest", "gone", "signed up elsewhere"):
        people[name] = person()
        people[name].new_game()
    people["stranger"] = person()
    User.objects.filter(username="new password").update(password="changed")
    User.objects.filter(username="inactive").update(is_active=False)
    deletion.delete(people["gone"].player)
    sign_in(User.objects.create_user("Ada"), people["signed up elsewhere"].player)
    keys = {name: browser.session.session_key for name, browser in people.items()}
    Session.objects.filter(pk=keys["expired"]).update(expire_date=timezone.now())

    with django_assert_num_queries(2):
        found = players_of_sessions([*keys.values(), "unknown", "nul\x00"])
    assert set(found) == {keys["member"], keys["guest"]}
    assert [found.get(key) for key in keys.values()] == [each.player for each in people.values()]


def test_a_garbled_session_cookie_is_a_new_visitors(client, db):
    cookie = r'sessionid="garbled\000cookie"'
    assert client.get("/", headers={"Cookie": cookie}).context["player"] is None
