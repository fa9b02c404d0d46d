"""The trace headers of an event, and the queue of what waits to be exported."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("routesapp", "0011_cost"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="trace_json",
            field=models.TextField(null=True),
        ),
        migrations.CreateModel(
            name="Unexported",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.TextField(
                        choices=[("event", "Event"), ("execution", "Execution"), ("reply", "Reply")]
                    ),
                ),
                ("row_id", models.TextField()),
                ("queued_at", models.FloatField()),
            ],
            options={
                "default_permissions": [],
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "row_id"), name="unexported_once")
                ],
            },
        ),
    ]
