from typing import Any

from django.db import migrations, models


def take_the_runs_project(apps: Any, _: Any) -> None:
    runs = apps.get_model("runs", "Run").objects.filter(pk=models.OuterRef("run"))
    apps.get_model("mimicry", "Ghost").objects.update(project=models.Subquery(runs.values("project")))


def project_field(null: bool) -> Any:
    return models.ForeignKey("projects.project", models.CASCADE, null=null, related_name="ghosts")


class Migration(migrations.Migration):
    atomic = False  # PostgreSQL cannot alter a table whose rows changed in the same transaction.
    dependencies = [("mimicry", "0001_initial")]

    operations = [
        migrations.AddField("ghost", "project", project_field(null=True)),
        migrations.RunPython(take_the_runs_project, migrations.RunPython.noop),
        migrations.AlterField("ghost", "project", project_field(null=False)),
        migrations.AlterField(
            "ghost", "run", models.OneToOneField("runs.run", models.SET_NULL, null=True, related_name="ghost")
        ),
    ]
