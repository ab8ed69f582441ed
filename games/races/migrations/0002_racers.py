from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial")]

    operations = [
        migrations.RenameModel("Entry", "Racer"),
        migrations.AlterModelOptions("racer", {"ordering": ("pk",)}),
        migrations.AlterField(
            "racer", "race", models.ForeignKey("races.race", models.CASCADE, related_name="racers")
        ),
        migrations.AlterField(
            "racer",
            "player",
            models.ForeignKey(
                "accounts.player", models.PROTECT, null=True, blank=True, related_name="racers"
            ),
        ),
    ]
