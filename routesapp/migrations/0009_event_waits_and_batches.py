import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("routesapp", "0008_groups_named_like_roles"),
    ]

    operations = [
        migrations.CreateModel(
            name="GivenEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("pattern", models.TextField()),
                ("event_id", models.TextField()),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.AddField(
            model_name="execution",
            name="batch",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="execution",
            name="batch_size",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="wait",
            name="form",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="wait",
            name="lookup",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="wait",
            name="pattern",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="wait",
            name="subject",
            field=models.TextField(null=True),
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("subject__isnull", False)),
                fields=["subject", "seq"],
                name="event_subject",
            ),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("batch__isnull", False)),
                fields=["batch"],
                name="execution_batch",
            ),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("burst_at__isnull", False), ("finished_at__isnull", True)),
                fields=["agent", "skill", "subject"],
                name="execution_gathering",
            ),
        ),
        migrations.AddIndex(
            model_name="wait",
            index=models.Index(fields=["form"], name="wait_form"),
        ),
        migrations.AddIndex(
            model_name="wait",
            index=models.Index(fields=["lookup"], name="wait_lookup"),
        ),
        migrations.AddField(
            model_name="givenevent",
            name="execution",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="given_events",
                to="routesapp.execution",
            ),
        ),
        migrations.AddIndex(
            model_name="givenevent",
            index=models.Index(fields=["event_id"], name="given_event"),
        ),
        migrations.AddConstraint(
            model_name="givenevent",
            constraint=models.UniqueConstraint(fields=("execution", "key"), name="given_once"),
        ),
    ]
