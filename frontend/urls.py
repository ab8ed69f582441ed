from django.conf import settings
from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import set_language

from frontend import game_pages, home, offline
from frontend.lessons import views as lessons
from frontend.settings import views as settings_views

manifest = TemplateView.as_view(
    template_name="pages/manifest.json", content_type="application/manifest+json"
)
language = TemplateView.as_view(
    template_name="pages/language.html", extra_context={"languages": settings.LANGUAGES}
)

urlpatterns = [
    path("", home.home, name="home"),
    path("games/<slug:key>/result/", game_pages.result, name="game_result"),
    path("games/<slug:key>/replay/", game_pages.replay, name="replay"),
    path("games/<slug:key>/", game_pages.table, name="game"),
    path("settings/", settings_views.page, name="settings"),
    path("settings/panel/", settings_views.panel, name="settings_panel"),
    path("settings/<slug:name>/", settings_views.change, name="setting"),
    path(
        "how-to-play/", TemplateView.as_view(template_name="pages/rules.html"), name="how_to_play"
    ),
    path("strategy/", lessons.strategy, name="strategy"),
    path("lessons/<slug:name>/", lessons.start, name="lesson"),
    path("language/", language, name="language"),
    path("language/set/", set_language, name="set_language"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", offline.worker),
]
