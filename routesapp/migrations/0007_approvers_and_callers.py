from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("routesapp", "0006_publishers_and_footprints"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="approval",
            options={"permissions": [("answer_approval", "Can answer approvals")]},
        ),
        migrations.AlterModelOptions(
            name="execution",
            options={
                "permissions": [
                    ("control_execution", "Can start, answer, interrupt and retry executions"),
                    ("call_skill", "Can start exposed skills, and read those executions"),
                ]
            },
        ),
        migrations.AddField(
            model_name="approval",
            name="approvers",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="approval",
            name="ask_in",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="approval",
            name="starters",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="replay_of",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="execution",
            name="started_by",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="reply",
            name="approval_id",
            field=models.TextField(null=True),
        ),
        migrations.AddField(
            model_name="reply",
            name="posted_as",
            field=models.TextField(null=True),
        ),
        migrations.AlterField(
            model_name="apikey",
            name="role",
            field=models.CharField(
                choices=[
                    ("viewer", "Viewer"),
                    ("publisher", "Publisher"),
                    ("approver", "Approver"),
                    ("caller", "Caller"),
                    ("operator", "Operator"),
                    ("admin", "Admin"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="reply",
            name="kind",
            field=models.TextField(
                choices=[
                    ("answer", "Answer"),
                    ("question", "Question"),
                    ("approval", "Approval"),
                    ("message", "Message"),
                    ("ask", "Ask"),
                    ("decision", "Decision"),
                    ("refusal", "Refusal"),
                ]
            ),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("started_by__isnull", False)),
                fields=["started_by", "id"],
                name="execution_starter",
            ),
        ),
    ]
