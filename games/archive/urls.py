from django.urls import path

from games.archive import views

urlpatterns = [
    path("games/<slug:key>/frames/", views.film, name="frames"),
    path("games/<slug:key>/export/", views.export_game, name="export"),
]
