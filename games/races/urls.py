from django.urls import path

from games.races.live.sockets import QuickMatchSocket, RaceSocket
from games.races.views import lobby, race, rivals

urlpatterns = [
    path("races/new/", lobby.new, name="race_new"),
    path("races/now/", rivals.race_now, name="race_now"),
    path("races/quick/", rivals.quick_match, name="race_quick"),
    path("races/bot/", rivals.race_bot, name="race_bot"),
    path("races/<slug:key>/", race.page, name="race"),
    path("races/<slug:key>/recording/", race.recorded_film, name="race_recording"),
    path("races/<slug:key>/recording/<int:seat>/", race.recorded_film, name="race_recording"),
    path("races/<slug:key>/join/", lobby.join, name="race_join"),
    path("races/<slug:key>/leave/", lobby.leave, name="race_leave"),
    path("races/<slug:key>/rules/", lobby.set_terms, name="race_rules"),
    path("races/<slug:key>/start/", lobby.start, name="race_start"),
    path("races/<slug:key>/rematch/", lobby.rematch, name="race_rematch"),
    path("games/<slug:key>/challenge/", rivals.challenge, name="challenge"),
    path("games/<slug:key>/challenge/take/", rivals.take_challenge, name="challenge_take"),
]

sockets = [
    QuickMatchSocket.route("ws/races/quick/<int:suits>/"),
    QuickMatchSocket.route("ws/races/quick/<int:suits>/<slug:format>/"),
    RaceSocket.route("ws/races/<slug:key>/"),
]
