from django.apps.registry import Apps
from django.db import migrations
from django.db.models.functions import Lower


def lower_addresses(apps: Apps, schema_editor: object) -> None:
    users = apps.get_model("accounts", "User").objects
    users.exclude(email=Lower("email")).update(email=Lower("email"))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_last_visits")]
    operations = [migrations.RunPython(lower_addresses, migrations.RunPython.noop)]
