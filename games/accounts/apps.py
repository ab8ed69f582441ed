from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "games.accounts"

    def ready(self) -> None:
        from games.accounts.lifecycle import receivers  # noqa: F401
