from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("races", "0006_fill_terms")]

    operations = [migrations.RemoveField("race", "sealed")]
