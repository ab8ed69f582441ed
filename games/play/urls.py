from django.urls import path

from games.play import views
from games.play.sockets import GameSocket

urlpatterns = [
    path("games/new/", views.new_game, name="game_new"),
    path("games/<slug:key>/", views.game_page, name="game"),
    path("games/<slug:key>/par/", views.par, name="game_par"),
    path("solver/", views.solver_progress, name="solver_progress"),
]

sockets = [GameSocket.route("ws/games/<slug:key>/")]
