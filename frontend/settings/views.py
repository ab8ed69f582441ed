"""The settings page, and the same form as a panel over the table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend.settings.form import SettingsForm
from games.accounts.identity import current_player, player_or_new_guest
from games.accounts.models import preferences_of
from games.accounts.services import save_preferences
from games.live.refusal import NotFound, Refusal


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    back = _way_back(request)
    if request.method == "POST":
        form = SettingsForm(request.POST)
        if form.is_valid():
            _save(request, form)
            if not back:
                messages.success(request, _("Your settings are saved."))
            return redirect(back or "settings")
    else:
        form = _as_saved(request)
    context = {"form": form, "back": back}
    return render(request, "settings/page.html", context, status=400 if form.errors else 200)


@require_safe
@never_cache
def panel(request: HttpRequest) -> HttpResponse:
    """A fragment, which the game page shows in a dialog."""
    context = {"form": _as_saved(request), "back": _way_back(request)}
    return render(request, "settings/panel.html", context)


@require_POST
def change(request: HttpRequest, name: str) -> HttpResponse:
    """Saves one setting alone, so that a form left open never undoes another tab's change."""
    form = SettingsForm(request.POST)
    if name not in form.fields:
        raise NotFound(_("There is no such setting."))
    form.keep_only(name)
    if not form.is_valid():
        raise Refusal(str(form.errors[name][0]))
    _save(request, form)
    return HttpResponse(status=204)


def _as_saved(request: HttpRequest) -> SettingsForm:
    return SettingsForm.showing(preferences_of(current_player(request)))


def _save(request: HttpRequest, form: SettingsForm) -> None:
    player = player_or_new_guest(request)
    save_preferences(player, form.applied_to(player.preferences))


def _way_back(request: HttpRequest) -> str:
    back = request.GET.get("next", "")
    within_site = back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)
    return back if within_site else ""
