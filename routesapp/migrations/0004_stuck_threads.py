from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("routesapp", "0003_waits_of_parked_work"),
    ]

    operations = [
        migrations.AddField(
            model_name="agentstate",
            name="stuck_cause",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="agentstate",
            name="stuck_since",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="agentstate",
            name="stuck_until",
            field=models.FloatField(null=True),
        ),
    ]
