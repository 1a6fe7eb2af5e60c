import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

from bt_studio.core.columns import MoveColumnsLast


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="binned_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="binned_by",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="forked_at",
            field=models.PositiveIntegerField(
                help_text="The parent's generation that it began from.", null=True
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="is_trial",
            field=models.BooleanField(default=False, help_text="Whether it is part of a study."),
        ),
        migrations.AddField(
            model_name="run",
            name="notes",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="run",
            name="parent",
            field=models.ForeignKey(
                help_text="The run that it repeats or forks.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="children",
                to="runs.run",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="score",
            field=models.FloatField(
                help_text="On unseen games: the mean score, the percentage of duels won, or the similarity.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="starred",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Tag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(db_index=True, max_length=40)),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tags", to="runs.run"
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
                "constraints": [models.UniqueConstraint(fields=("run", "name"), name="one_tag_a_name")],
            },
        ),
        MoveColumnsLast("run", ["spec", "checkpoint"]),
    ]
