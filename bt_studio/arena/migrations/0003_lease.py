from django.db import migrations, models
from django.utils import timezone

from bt_studio.core.columns import MoveColumnsLast


class Migration(migrations.Migration):
    dependencies = [("arena", "0002_bin")]

    operations = [
        migrations.AddField("arena", "lease_holder", models.UUIDField(null=True)),
        migrations.AddField("arena", "lease_expires", models.DateTimeField(null=True)),
        migrations.AddField(
            "arena",
            "crashes",
            models.PositiveIntegerField(default=0, help_text="Leases lost since the latest generation."),
        ),
        migrations.RenameField("arena", "advanced_at", "waiting_since"),
        migrations.AlterField("arena", "waiting_since", models.DateTimeField(default=timezone.now)),
        MoveColumnsLast("arena", ["results", "spec"]),
    ]
