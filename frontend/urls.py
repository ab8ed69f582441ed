from django.urls import path
from django.views.generic import TemplateView

from frontend import views

manifest = TemplateView.as_view(
    template_name="pages/manifest.json", content_type="application/manifest+json"
)

urlpatterns = [
    path("", views.home, name="home"),
    path("games/<slug:key>/result/", views.result, name="game_result"),
    path("settings/", views.settings, name="settings"),
    path("settings/tips-seen/", views.tips_seen, name="tips_seen"),
    path(
        "how-to-play/", TemplateView.as_view(template_name="pages/rules.html"), name="how_to_play"
    ),
    path("strategy/", TemplateView.as_view(template_name="pages/strategy.html"), name="strategy"),
    path("manifest.webmanifest", manifest, name="manifest"),
]
