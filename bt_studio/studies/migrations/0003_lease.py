from django.db import migrations, models
from django.utils import timezone

from bt_studio.core.columns import MoveColumnsLast


class Migration(migrations.Migration):
    dependencies = [("studies", "0002_plural")]

    operations = [
        migrations.AddField("study", "lease_holder", models.UUIDField(null=True)),
        migrations.AddField("study", "lease_expires", models.DateTimeField(null=True)),
        migrations.AddField(
            "study",
            "crashes",
            models.PositiveIntegerField(default=0, help_text="Leases lost since the latest generation."),
        ),
        migrations.AddField("study", "waiting_since", models.DateTimeField(default=timezone.now)),
        MoveColumnsLast("study", ["design"]),
    ]
