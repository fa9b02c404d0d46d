import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("routesapp", "0009_event_waits_and_batches"),
    ]

    operations = [
        migrations.AlterField(
            model_name="reply",
            name="state",
            field=models.TextField(
                choices=[
                    ("queued", "Queued"),
                    ("sent", "Sent"),
                    ("failed", "Failed"),
                    ("cancelled", "Cancelled"),
                ],
                default="queued",
            ),
        ),
        migrations.CreateModel(
            name="ConversationPlace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("agent", models.TextField()),
                ("subject", models.TextField()),
                (
                    "execution",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversation_places",
                        to="routesapp.execution",
                    ),
                ),
            ],
            options={
                "default_permissions": [],
                "indexes": [models.Index(fields=["agent", "subject", "id"], name="place_order")],
                "constraints": [
                    models.UniqueConstraint(fields=("execution", "key"), name="place_once")
                ],
            },
        ),
    ]
