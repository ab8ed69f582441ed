from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "games.events"

    def ready(self) -> None:
        from games.events import receivers  # noqa: F401
