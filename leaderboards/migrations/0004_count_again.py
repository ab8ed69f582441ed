from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Max, Q


def count_again(apps: Apps, schema_editor: object) -> None:
    """One waiting game has the tally work out all of its player's rows in that suit count."""
    apps.get_model("leaderboards", "Record").objects.all().delete()
    finished = apps.get_model("play", "Game").objects.filter(ranked=True).exclude(status="playing")
    newest = finished.values("player", "suits").annotate(newest=Max("pk")).values("newest")
    finished.filter(pk__in=newest).update(tallied=False)
    # Reading every log would take hours, so only the wins that could be held are judged again.
    quick = Q(wall_ms__lt=F("moves") * 1000)
    short = Q(undos=0, moves__lt=F("deal__par") * 1.1)
    finished.filter(quick | short, status="won", hints=0, ruling="").update(tallied=False)


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0003_fuller_records"), ("play", "0005_index_outcomes")]

    operations = [migrations.RunPython(count_again)]
