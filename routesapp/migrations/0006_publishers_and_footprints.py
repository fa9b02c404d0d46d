from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("routesapp", "0005_cloud_event_attributes"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="footprint",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="publisher",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="routing_error",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="execution",
            name="footprint",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="execution",
            name="queued_at",
            field=models.FloatField(null=True),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("crashes__gte", 2), ("finished_at__isnull", True)),
                fields=["status", "crashes", "run_at"],
                name="execution_suspect",
            ),
        ),
        migrations.RunSQL(
            [
                "UPDATE routesapp_event SET footprint = LENGTH(payload_json) WHERE LENGTH(payload_json) >= 65536",
                "UPDATE routesapp_execution SET footprint = (SELECT footprint FROM routesapp_event e WHERE e.id = event_id) WHERE finished_at IS NULL",
            ]
        ),
    ]
