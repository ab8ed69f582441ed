"""A reset link goes through a real SMTP server, which insists on TLS and a login."""

import re
import ssl
import subprocess
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.support.server import Server
from tests.support.services import free_port, program
from tests.support.visitor import PASSWORD


@pytest.fixture
def smtp(tmp_path):
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    subject = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl", "openssl"), *certify.split(), *subject.split()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(tmp_path / "certificate.pem", tmp_path / "key.pem")
    received = []

    async def receive(server, session, envelope):
        received.append(envelope)
        return "250 OK"

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"web@example.org", b"$ilk/1"), handled=False)

    server = Controller(
        SimpleNamespace(handle_DATA=receive),
        hostname="127.0.0.1",
        port=free_port(),
        ready_timeout=60,
        tls_context=tls,
        require_starttls=True,
        auth_required=True,
        authenticator=check,
    )
    server.start()
    yield SimpleNamespace(port=server.port, received=received)
    server.stop()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_an_administrator_made_before_the_first_start_resets_their_password_by_mail(tmp_path, smtp):
    server = Server(
        tmp_path,
        EMAIL_URL=f"smtp+tls://web%40example.org:%24ilk%2F1@127.0.0.1:{smtp.port}",
        EMAIL_FROM="Spiderweb <web@example.org>",
        SSL_CERT_FILE=str(tmp_path / "certificate.pem"),
        DJANGO_SUPERUSER_PASSWORD="forgotten at once",
    )
    made = server.run("createsuperuser", "--noinput", "--username=Boss", "--email=Boss@example.com")
    assert (made.returncode, made.stderr) == (0, "")
    with server:
        boss = server.visitor()
        boss.post("/accounts/password/reset/", email="Boss@example.com")
        [mail] = smtp.received
        assert (mail.mail_from, mail.rcpt_tos) == ("web@example.org", ["boss@example.com"])
        text = message_from_bytes(mail.content, policy=policy.default).get_content()
        form = boss.get(re.search(r"http://\S+/reset/key/\S+", text)[0]).headers["location"]
        boss.post(form, password1=PASSWORD, password2=PASSWORD)
        assert server.visitor().sign_in("Boss").get("/admin/").is_success
