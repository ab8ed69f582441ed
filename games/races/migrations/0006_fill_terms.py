from datetime import timedelta
from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery


def fill(apps: Any, schema_editor: object) -> None:
    races = apps.get_model("races", "Race").objects
    racers = apps.get_model("races", "Racer").objects
    games = apps.get_model("play", "Game").objects
    races.filter(sealed=True).update(tables="sealed")
    races.filter(sealed=False).update(tables="open")
    for minutes in races.values_list("minutes", flat=True).distinct():
        races.filter(minutes=minutes).update(due_at=F("starts_at") + timedelta(minutes=minutes))
    own = racers.filter(game=OuterRef("pk")).order_by()
    games.filter(pk__in=racers.filter(place__isnull=False).values("game")).update(
        place=Subquery(own.values("place")),
        out_of=Subquery(own.values("race").annotate(count=Count("race__racers")).values("count")),
    )


class Migration(migrations.Migration):
    dependencies = [("races", "0005_formats"), ("play", "0005_index_outcomes")]

    operations = [migrations.RunPython(fill)]
