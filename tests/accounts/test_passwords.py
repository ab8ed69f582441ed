import re
import socket
from email import message_from_bytes, policy
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.server import Server, prepared
from tests.support.visitor import PASSWORD

NEW = "another long thread"
TWICE = {"password1": NEW, "password2": NEW}


def link_in(text):
    return re.search(r"/accounts/password/reset/key/\S+", text)[0]


def reset(browser, link):
    return browser.post(browser.get(link).url, TWICE)


def ask_for_reset(browser, email):
    return browser.post("/accounts/password/reset/", {"email": email})


def test_changing_the_password_takes_the_old_one_and_signs_other_browsers_out(person):
    ada, other = person("Ada"), person()
    other.sign_in("Ada")
    path = "/accounts/password/change/"
    assert ada.post(path, {"oldpassword": "wrong", **TWICE}).status_code == 400
    assert other.player
    assert ada.post(path, {"oldpassword": PASSWORD, **TWICE}).url == "/accounts/"
    assert (ada.player.name, other.player) == ("Ada", None)
    assert other.sign_in("Ada", NEW).status_code == 302


def test_without_mail_the_page_names_the_command_whose_link_works_once(person):
    person("Ada Lovelace")
    visitor = person()
    assert 'name="email"' not in visitor.get("/accounts/signup/").text
    assert "spiderweb reset_password" in visitor.get("/accounts/password/reset/").text
    call_command("reset_password", "ada", "LOVELACE", stdout=(printed := StringIO()))
    reset(visitor, link := link_in(printed.getvalue()))
    assert visitor.player.name == "Ada Lovelace"
    assert person().sign_in("Ada Lovelace", NEW).status_code == 302
    used = person().get(link)
    assert (used.status_code, "no longer works" in used.text) == (400, True)
    with pytest.raises(CommandError, match="No account is called Grace"):
        call_command("reset_password", "Grace")


def test_a_real_server_mails_a_reset_link_through_email_url(tmp_path):
    with Server(prepared(tmp_path), EMAIL_URL=f"filemail:///{tmp_path}/mail") as server:
        twice = {"password1": PASSWORD, "password2": PASSWORD}
        server.visitor().post("/accounts/signup/", username="Zoë", email="zoe@example.org", **twice)
        visitor = server.visitor()
        visitor.post("/accounts/password/reset/", email=" ZOE@example.org ")
        [file] = (tmp_path / "mail").iterdir()
        mail = message_from_bytes(file.read_bytes(), policy=policy.default).get_content()
        assert "Hello Zoë" in mail
        assert server.url + link_in(mail) in mail
        visitor.post(visitor.get(link_in(mail)).headers["location"], **TWICE)
        assert "Zoë" in visitor.get("/accounts/").text


def test_an_unknown_address_gets_the_same_answer_and_no_mail(person, mail_server, mailoutbox):
    person("Ada", email="ada@example.org")
    known = ask_for_reset(person(), "ada@example.org")
    assert ask_for_reset(person(), "grace@example.org").url == known.url
    assert [mail.to for mail in mailoutbox] == [["ada@example.org"]]


def test_a_replaced_address_and_its_links_reset_nothing(person, mail_server, mailoutbox):
    ada = person("Ada", email="old@example.org")
    ask_for_reset(person(), "old@example.org")
    change = {"email": "New@example.org", "password": PASSWORD}
    assert ada.post("/accounts/email/", change | {"password": "wrong"}).status_code == 400
    assert ada.post("/accounts/email/", change).status_code == 302
    assert person().get(link_in(mailoutbox.pop().body)).status_code == 400
    for address in ("old@example.org", "new@example.org"):
        ask_for_reset(person(), address)
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


def test_a_failing_mail_server_spares_sign_up_and_is_admitted_on_reset(
    person, mail_server, settings
):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        assert person("Ada", email="ada@example.org").player.name == "Ada"
        failed = ask_for_reset(person(), "ada@example.org")
    assert (failed.status_code, "could not be sent" in failed.text) == (503, True)
