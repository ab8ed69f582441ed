from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0004_fill_outcomes")]

    operations = [
        migrations.RemoveField(model_name="deal", name="sealed"),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("status", "playing"), _negated=True),
                fields=[
                    "player",
                    "played_at",
                    "suits",
                    "mode",
                    "status",
                    "moves",
                    "score",
                    "wall_ms",
                    "undo_rule",
                    "ranked",
                    "practice",
                    "hints",
                    "assisted",
                    "shown",
                    "brought",
                    "ruling",
                    "tallied",
                    "place",
                    "out_of",
                    "id",
                ],
                name="game_finished",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    models.Q(("status", "playing"), _negated=True),
                    ("ranked", True),
                    ("tallied", False),
                ),
                fields=["player"],
                name="game_untallied",
            ),
        ),
    ]
