from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("runs", "0005_worker_to_cluster")]

    operations = [
        migrations.CreateModel(
            "RunState",
            [
                (
                    "run",
                    models.OneToOneField(
                        "runs.run", models.CASCADE, primary_key=True, serialize=False, related_name="state"
                    ),
                ),
                ("spec", models.JSONField()),
                (
                    "checkpoint",
                    models.JSONField(null=True, help_text="The runner's state after the latest generation."),
                ),
            ],
            options={"base_manager_name": "objects"},
        ),
        migrations.RunSQL(
            "INSERT INTO runs_runstate (run_id, spec, checkpoint) SELECT id, spec, checkpoint FROM runs_run"
        ),
        migrations.RemoveField("run", "spec"),
        migrations.RemoveField("run", "checkpoint"),
    ]
