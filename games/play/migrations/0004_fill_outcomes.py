from django.apps.registry import Apps
from django.db import migrations


def fill(apps: Apps, schema_editor: object) -> None:
    deals, games = apps.get_model("play", "Deal").objects, apps.get_model("play", "Game").objects
    deals.filter(sealed=True).update(shown_to="nobody")  # type: ignore[misc]
    # Asking the solver used to clear `ranked`, which now says only how a game was dealt.
    unranked = games.filter(ranked=False, practice=False)
    unranked.filter(mode="solo", assisted=True, deal__kind="fresh").update(ranked=True)
    # What is left are numbered deals and second goes at a daily.
    unranked.filter(mode__in=["solo", "daily"]).update(practice=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0003_outcomes")]

    operations = [migrations.RunPython(fill)]
