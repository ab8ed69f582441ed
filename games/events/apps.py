from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "games.events"

    def ready(self) -> None:
        from games.events import access, receivers  # noqa: F401
        from games.races.access import round_guards

        round_guards.append(access.may_follow_round)
