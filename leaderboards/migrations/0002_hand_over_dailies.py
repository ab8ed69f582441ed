from django.db import migrations


class Migration(migrations.Migration):
    """The tables keep their rows, and the first migration of `dailies` adopts them."""

    dependencies = [("leaderboards", "0001_initial")]

    operations = [
        migrations.AlterModelTable("Daily", "dailies_daily"),
        migrations.AlterModelTable("Attempt", "dailies_attempt"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Attempt"), migrations.DeleteModel("Daily")]
        ),
    ]
