from django.db import migrations

import games.play.stored.fields


class Migration(migrations.Migration):
    dependencies = [("play", "0009_a_letter_for_each_card")]
    operations = [
        # The column stays as it is, and SQLite would copy the whole table to find that out.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField("deal", "text", games.play.stored.fields.CardsField())
            ]
        )
    ]
