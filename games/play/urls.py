from django.urls import path

from games.play.live.sockets import GameSocket
from games.play.pages import views

urlpatterns = [
    path("games/new/", views.new_game, name="game_new"),
    path("games/<slug:key>/standing/", views.standing, name="game_standing"),
    path("games/<slug:key>/shown/", views.leave_to_solver, name="game_shown"),
    path("games/<slug:key>/par/", views.par, name="game_par"),
    path("solver/", views.solver_progress, name="solver_progress"),
]

sockets = [GameSocket.route("ws/games/<slug:key>/")]
