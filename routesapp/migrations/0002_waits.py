import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("routesapp", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Usage", "QuotaUse"),
                migrations.AlterModelTable("QuotaUse", "routesapp_usage"),
            ]
        ),
        migrations.RemoveIndex(model_name="execution", name="execution_open"),
        migrations.AddField(
            model_name="execution",
            name="parked_for",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", True)),
                fields=["status", "agent", "parked_for", "run_at", "id"],
                name="execution_open",
            ),
        ),
        migrations.CreateModel(
            name="Wait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                (
                    "kind",
                    models.TextField(
                        choices=[("person", "Person"), ("event", "Event"), ("time", "Time")]
                    ),
                ),
                ("stored_at", models.FloatField()),
                ("due_at", models.FloatField(db_index=True)),
                (
                    "execution",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="waits",
                        to="routesapp.execution",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("execution", "key"), name="wait_once")
                ],
            },
        ),
    ]
