"""The account page, and what a player can do from it."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.accounts import services
from games.accounts.identity import BANNED, current_player, refuse_if_banned
from games.accounts.lifecycle import deletion
from games.accounts.lifecycle.download import export
from games.accounts.models import Player, User
from games.accounts.pages.forms import EmailForm, NameForm, PasswordCheckForm
from games.live.refusal import Forbidden, Refusal
from games.live.streaming import streamed
from games.live.throttle import Limit

RENAMES = Limit(gettext_noop("Too many changes of name."), 20, 3600)
DOWNLOADS = Limit(gettext_noop("Too many downloads."), 5, 600)


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    posted = request.POST if request.method == "POST" else None
    form = NameForm(posted, initial={"name": player.shown_name})
    if form.is_bound and (not form.has_changed() or _renamed(player, form)):
        messages.success(request, _("Your name is saved."))
        return redirect("account")
    context = {"form": form, "mail": bool(settings.EMAIL_URL), "ban": BANNED}
    return render(request, "accounts/account.html", context, status=400 if form.errors else 200)


def _renamed(player: Player, form: NameForm) -> bool:
    refuse_if_banned(player)
    if form.is_valid():
        RENAMES.spend(player.pk)
        try:
            services.rename(player, form.cleaned_data["name"])
        except Refusal as refusal:
            form.add_error("name", refusal.message)
    return not form.errors


@never_cache
@login_required
@sensitive_post_parameters()
def change_email(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    posted = request.POST if request.method == "POST" else None
    form = EmailForm(posted, user=user, initial={"email": user.email})
    if form.is_valid():
        services.set_email(user, form.cleaned_data["email"])
        saved, removed = _("Your e-mail address is saved."), _("Your e-mail address is removed.")
        messages.success(request, saved if user.email else removed)
        return redirect("account")
    return render(
        request, "accounts/email.html", {"form": form}, status=400 if form.errors else 200
    )


@require_POST
def download(request: HttpRequest) -> HttpResponseBase:
    player = _owner(request)
    DOWNLOADS.spend(player.pk)
    response = streamed(request, export(player), "application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, "spiderweb.json"))
    return response


@never_cache
@sensitive_post_parameters()
def delete(request: HttpRequest) -> HttpResponse:
    player = _owner(request)
    posted = request.POST if request.method == "POST" else None
    form = PasswordCheckForm(posted, user=player.user) if player.user else None
    if posted is not None and (form is None or form.is_valid()):
        deletion.delete(player)
        auth.logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("/")
    status = 400 if form and form.errors else 200
    return render(request, "accounts/delete.html", {"form": form}, status=status)


def _owner(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Forbidden(_("You are not signed in, and this browser has played no games as a guest."))
