from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("races", "0003_copy_ratings")]

    operations = [migrations.DeleteModel("Rating")]
