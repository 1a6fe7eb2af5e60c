import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from bt_studio.core.columns import MoveColumnsLast


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0001_initial"),
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="mapset",
            name="one_map_set_a_name",
        ),
        migrations.AddField(
            model_name="mapset",
            name="binned_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="mapset",
            name="binned_by",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="mapset",
            constraint=models.UniqueConstraint(
                condition=models.Q(("binned_at__isnull", True)),
                fields=("project", "game", "name"),
                name="one_map_set_a_name",
            ),
        ),
        MoveColumnsLast("mapset", ["files"]),
    ]
