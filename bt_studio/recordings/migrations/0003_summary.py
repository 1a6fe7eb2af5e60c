import gzip
from typing import Any

from django.db import migrations, models


def summarise(apps: Any, _: object) -> None:
    rows = apps.get_model("recordings", "Recording")._base_manager
    for pk in list(rows.values_list("pk", flat=True)):
        # Here, since the library is slow to import and a new database has no use for it.
        from bt_studio.recordings.summary import summary
        from simulation.recording import Recording as Document

        columns = summary(Document.model_validate_json(gzip.decompress(rows.get(pk=pk).packed)))
        rows.filter(pk=pk).update(action_counts=columns["action_counts"], map_name=columns["map_name"])


class Migration(migrations.Migration):
    dependencies = [("recordings", "0002_bin")]

    operations = [
        migrations.AddField(
            model_name="recording",
            name="action_counts",
            field=models.JSONField(default=list, help_text="How many actions each player gave."),
        ),
        migrations.AddField(
            model_name="recording",
            name="map_name",
            field=models.CharField(
                default="", help_text="Of its map, or its first and last.", max_length=100
            ),
        ),
        migrations.RunPython(summarise, migrations.RunPython.noop),
    ]
