from django.urls import path

from games.events.live.sockets import EventSocket
from games.events.views import clubs, codes, events, hosting

urlpatterns = [
    path("join/", codes.box, name="join"),
    path("races/find/", codes.find, name="race_find"),
    path("events/", events.index, name="events"),
    path("events/new/", hosting.new, name="event_new"),
    path("events/<slug:key>/", events.page, name="event"),
    path("events/<slug:key>/projector/", events.projector, name="event_projector"),
    path("events/<slug:key>/results.csv", events.results_csv, name="event_csv"),
    path("events/<slug:key>/join/", events.join, name="event_join"),
    path("events/<slug:key>/leave/", events.leave, name="event_leave"),
    path("events/<slug:key>/edit/", hosting.edit, name="event_edit"),
    path("events/<slug:key>/start/", hosting.start, name="event_start"),
    path("events/<slug:key>/hold/", hosting.hold, name="event_hold"),
    path("events/<slug:key>/add-round/", hosting.add_round, name="event_add_round"),
    path("events/<slug:key>/stop-round/", hosting.stop_round, name="event_stop_round"),
    path("events/<slug:key>/remove/", hosting.remove, name="event_remove"),
    path("events/<slug:key>/end/", hosting.end, name="event_end"),
    path("clubs/new/", clubs.new, name="club_new"),
    path("clubs/join/<slug:invitation>/", clubs.invitation, name="club_invitation"),
    path("clubs/<slug:key>/", clubs.page, name="club"),
    path("clubs/<slug:key>/members/", clubs.member_list, name="club_members"),
    path("clubs/<slug:key>/leave/", clubs.leave, name="club_leave"),
    path("clubs/<slug:key>/remove/", clubs.remove, name="club_remove"),
    path("clubs/<slug:key>/hand-over/", clubs.hand_over, name="club_hand_over"),
    path("clubs/<slug:key>/renew/", clubs.renew_invitation, name="club_renew"),
    path("clubs/<slug:key>/rename/", clubs.rename, name="club_rename"),
    path("clubs/<slug:key>/season/", clubs.begin_season, name="club_season"),
]

sockets = [EventSocket.route("ws/events/<slug:key>/")]
