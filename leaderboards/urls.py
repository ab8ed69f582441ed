from datetime import date

from django.urls import path, register_converter

from leaderboards.boards import daily_views as daily
from leaderboards.boards import views as boards
from leaderboards.boards.sockets import DailySocket
from leaderboards.profiles import views as profile


class DayConverter:
    regex = r"\d{4}-\d\d-\d\d"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(DayConverter, "day")

urlpatterns = [
    path("daily/", daily.daily_page),
    path("daily/<int:suits>/", daily.daily_page, name="daily"),
    path("daily/<int:suits>/play/", daily.play, name="daily_play"),
    path("daily/<int:suits>/<day:day>/", daily.daily_page, name="daily_of"),
    path("daily/<int:suits>/<day:day>/practice/", daily.practise, name="daily_practice"),
    path("leaderboards/", boards.leaderboard, name="leaderboards"),
    path("leaderboards/<slug:kind>/", boards.leaderboard, name="leaderboard"),
    path("following/", profile.followed_players, name="following"),
    path("players/", profile.search, name="players"),
    path("players/<slug:key>/", profile.profile, name="profile"),
    path("players/<slug:key>/follow/", profile.follow, {"wanted": True}, name="follow"),
    path("players/<slug:key>/unfollow/", profile.follow, {"wanted": False}, name="unfollow"),
]

sockets = [DailySocket.route("ws/daily/<int:suits>/<day:day>/")]
