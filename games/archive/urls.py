from django.urls import path

from games.archive import views

urlpatterns = [
    path("games/", views.my_games, name="my_games"),
    path("games/<slug:key>/give-up/", views.give_up, name="give_up"),
    path("games/<slug:key>/frames/", views.film, name="frames"),
    path("games/<slug:key>/review/", views.review, name="review"),
    path("games/<slug:key>/practice/", views.practice, name="practice"),
    path("games/<slug:key>/export/", views.export_game, name="export"),
]
