from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Expression, F, Value
from django.db.models.functions import Replace

from games.play.stored.fields import LETTERS


def shorten_deals(apps: Apps, schema_editor: object) -> None:
    changes = [*LETTERS.items(), (" ", "")]
    for half in (changes[:26], changes[26:]):  # SQLite parses only so many calls within each other
        text: Expression | F = F("text")
        for old, new in half:
            text = Replace(text, Value(old), Value(new))
        apps.get_model("play", "Deal").objects.update(text=text)


class Migration(migrations.Migration):
    dependencies = [("play", "0008_untouched_games")]
    operations = [migrations.RunPython(shorten_deals)]
