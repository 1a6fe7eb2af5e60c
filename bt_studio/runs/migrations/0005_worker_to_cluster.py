from django.db import migrations


class Migration(migrations.Migration):
    """Its rows describe living processes, so the cluster app just makes the table anew."""

    dependencies = [("runs", "0004_report")]

    operations = [migrations.DeleteModel("Worker")]
