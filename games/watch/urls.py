from django.urls import path

from games.watch import views
from games.watch.sockets import WatchSocket

urlpatterns = [
    path("watch/", views.watch, name="watch"),
    path("watch/tv/", views.tv, name="tv"),
    path("watch/solver/<int:suits>/frames/", views.exhibition, name="exhibition"),
]

sockets = [WatchSocket.route("ws/watch/")]
