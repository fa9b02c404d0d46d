from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("routesapp", "0013_renames_in_history"),
    ]

    operations = [
        migrations.CreateModel(
            name="CalledAgent",
            fields=[
                ("agent", models.TextField(primary_key=True, serialize=False)),
                ("succeeded_at", models.FloatField(null=True)),
                ("failures", models.IntegerField()),
                ("failing_since", models.FloatField(null=True)),
                ("failed_at", models.FloatField(null=True)),
                ("cause", models.TextField()),
            ],
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("replay_of__isnull", False)),
                fields=["replay_of"],
                name="event_copies",
            ),
        ),
    ]
