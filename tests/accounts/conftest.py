import pytest
from django.test import Client

from games.play.models import Game
from tests.support.visitor import PASSWORD


class Person(Client):
    """A browser in this process."""

    def sign_up(self, name, **more):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
        return self.post("/accounts/signup/", fields)

    def sign_in(self, name, password=PASSWORD, **more):
        return self.post("/accounts/login/", {"login": name, "password": password, **more})

    def new_game(self, deal=617):
        response = self.post("/games/new/", {"suits": 1, "deal": deal})
        assert response.status_code == 302
        return Game.objects.get(key=response.url.split("/")[2])

    @property
    def player(self):
        """Who the server takes this browser for."""
        page = self.get("/accounts/")
        return page.context["player"] if page.status_code == 200 else None


@pytest.fixture
def person(db, settings):
    """Makes a new browser. Given a name, it has signed up."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

    def person(name=None, address="127.0.0.1", **more):
        browser = Person(REMOTE_ADDR=address)
        if name:
            assert browser.sign_up(name, **more).status_code == 302
        return browser

    return person


@pytest.fixture
def mail_server(settings):
    """pytest-django collects the mail in `mailoutbox`."""
    settings.EMAIL_URL = "memorymail://"
