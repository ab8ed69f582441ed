from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "games.events"

    def ready(self) -> None:
        from games.events import access, receivers  # noqa: F401
        from games.play.access import race_guards
        from games.races.access import round_guards

        round_guards.append(access.may_follow_round)
        race_guards.append(access.closed_games)
