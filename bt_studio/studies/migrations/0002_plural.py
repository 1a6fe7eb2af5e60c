from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0001_initial"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="study",
            options={"ordering": ["-id"], "verbose_name_plural": "studies"},
        ),
    ]
