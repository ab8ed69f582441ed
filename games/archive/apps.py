from django.apps import AppConfig


class ArchiveConfig(AppConfig):
    name = "games.archive"

    def ready(self) -> None:
        from games.archive import receivers  # noqa: F401
