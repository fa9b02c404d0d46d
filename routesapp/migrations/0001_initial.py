import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Agent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(editable=False, max_length=100, unique=True)),
                ("document", models.JSONField(default=dict)),
                ("description", models.TextField(editable=False)),
                ("file", models.TextField(db_index=True, editable=False)),
                ("file_hash", models.CharField(editable=False, max_length=32)),
                ("text", models.TextField(editable=False)),
                ("problem", models.TextField(editable=False)),
                ("broken", models.BooleanField(default=False, editable=False)),
                ("kind", models.TextField(editable=False)),
                ("address", models.TextField(editable=False)),
                ("skills", models.TextField(editable=False)),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="AgentState",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("paused_at", models.FloatField(null=True)),
                ("paused_by", models.TextField(default="")),
                ("down_since", models.FloatField(null=True)),
                ("down_reason", models.TextField(default="")),
                ("card_skills", models.JSONField(null=True)),
            ],
            options={
                "permissions": [("pause_agent", "Can pause, resume and test agents")],
            },
        ),
        migrations.CreateModel(
            name="Alarm",
            fields=[
                ("source", models.TextField(primary_key=True, serialize=False)),
                ("due_at", models.FloatField()),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "agent",
                        "subject",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("agent", models.TextField()),
                ("subject", models.TextField()),
                ("memory_json", models.TextField()),
                ("updated_at", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="DropTally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "reason",
                        "agent",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("reason", models.TextField()),
                ("agent", models.TextField()),
                ("count", models.IntegerField(default=0)),
                ("latest", models.TextField()),
                ("due_at", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="LastGood",
            fields=[
                ("noun", models.TextField(primary_key=True, serialize=False)),
                ("text", models.TextField(null=True)),
            ],
            options={
                "default_permissions": [],
            },
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "key",
                        "cause",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("key", models.TextField()),
                ("cause", models.TextField()),
                ("at", models.FloatField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("name", models.TextField(primary_key=True, serialize=False)),
                ("url", models.TextField()),
                ("elected", models.BooleanField()),
                ("workspace_hash", models.TextField()),
                ("loaded_at", models.FloatField()),
                ("started_at", models.FloatField()),
                ("seen_at", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Route",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(editable=False, max_length=100, unique=True)),
                ("document", models.JSONField(default=dict)),
                ("description", models.TextField(editable=False)),
                ("file", models.TextField(db_index=True, editable=False)),
                ("file_hash", models.CharField(editable=False, max_length=32)),
                ("text", models.TextField(editable=False)),
                ("problem", models.TextField(editable=False)),
                ("broken", models.BooleanField(default=False, editable=False)),
                ("topic", models.TextField(editable=False)),
                ("skill", models.TextField(editable=False)),
                ("agent", models.TextField(editable=False)),
                ("enabled", models.BooleanField(default=True, editable=False)),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(editable=False, max_length=100, unique=True)),
                ("document", models.JSONField(default=dict)),
                ("description", models.TextField(editable=False)),
                ("file", models.TextField(db_index=True, editable=False)),
                ("file_hash", models.CharField(editable=False, max_length=32)),
                ("text", models.TextField(editable=False)),
                ("problem", models.TextField(editable=False)),
                ("broken", models.BooleanField(default=False, editable=False)),
                ("kind", models.TextField(editable=False)),
                ("enabled", models.BooleanField(default=True, editable=False)),
            ],
            options={
                "ordering": ["name"],
                "abstract": False,
                "base_manager_name": "objects",
            },
        ),
        migrations.CreateModel(
            name="Spend",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "day",
                        "route",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("day", models.IntegerField()),
                ("route", models.TextField()),
                ("tokens", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "agent",
                        "second",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("agent", models.TextField()),
                ("second", models.BigIntegerField()),
                ("executions", models.IntegerField(default=0)),
                ("tokens", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="ApiKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("viewer", "Viewer"),
                            ("publisher", "Publisher"),
                            ("operator", "Operator"),
                            ("admin", "Admin"),
                        ],
                        max_length=20,
                    ),
                ),
                ("topics", models.JSONField(blank=True, default=list)),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("hint", models.CharField(editable=False, max_length=12)),
                ("created_at", models.FloatField(editable=False)),
                ("created_by", models.TextField(editable=False)),
                ("revoked_at", models.FloatField(editable=False, null=True)),
            ],
            options={
                "verbose_name": "API key",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("revoked_at", None)),
                        fields=("name",),
                        name="apikey_name",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.FloatField()),
                (
                    "kind",
                    models.TextField(
                        choices=[("route", "route"), ("agent", "agent"), ("source", "source")]
                    ),
                ),
                ("name", models.TextField()),
                (
                    "action",
                    models.TextField(
                        choices=[
                            ("created", "created"),
                            ("updated", "updated"),
                            ("removed", "removed"),
                        ]
                    ),
                ),
                ("by", models.TextField()),
                ("file", models.TextField()),
                ("diff", models.TextField()),
            ],
            options={
                "verbose_name_plural": "history",
                "ordering": ["-id"],
                "default_permissions": ["view"],
                "indexes": [models.Index(fields=["name", "id"], name="change_name")],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.TextField()),
                ("at", models.FloatField()),
                (
                    "outcome",
                    models.TextField(
                        choices=[
                            ("accepted", "Accepted"),
                            ("duplicate", "Duplicate"),
                            ("ignored", "Ignored"),
                            ("barred", "Barred"),
                            ("refused", "Refused"),
                        ]
                    ),
                ),
                ("reason", models.TextField(default="")),
                ("topic", models.TextField(default="")),
                ("event_id", models.TextField(null=True)),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "ordering": ["-at", "-id"],
                "default_permissions": ["view"],
                "indexes": [models.Index(fields=["source", "outcome"], name="delivery_source")],
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("seq", models.BigAutoField(primary_key=True, serialize=False)),
                ("id", models.TextField(unique=True)),
                ("topic", models.TextField()),
                ("payload_json", models.TextField()),
                ("correlation_id", models.TextField()),
                ("subject", models.TextField(null=True)),
                ("actor", models.TextField(null=True)),
                ("received_at", models.FloatField()),
                ("dedup_key", models.TextField(null=True)),
                ("parent_id", models.TextField(null=True)),
                ("origin_id", models.TextField(null=True)),
                ("hop", models.IntegerField(default=0)),
                ("quiet", models.BooleanField(default=False)),
                ("source", models.TextField(null=True)),
                ("reply_to", models.TextField(null=True)),
                ("own", models.BooleanField(default=False)),
                ("refusal", models.TextField(null=True)),
                ("routed_with", models.TextField(null=True)),
                ("matched", models.IntegerField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["correlation_id"], name="event_correlation"),
                    models.Index(fields=["topic", "received_at"], name="event_topic"),
                    models.Index(
                        condition=models.Q(("routed_with__isnull", True)),
                        fields=["seq"],
                        name="event_unrouted",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("dedup_key__isnull", False)),
                        fields=("dedup_key",),
                        name="event_once",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Execution",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("correlation_id", models.TextField()),
                ("subject", models.TextField(null=True)),
                ("hop", models.IntegerField(default=0)),
                ("quiet", models.BooleanField(default=False)),
                ("skill", models.TextField()),
                ("agent", models.TextField(null=True)),
                ("route", models.TextField(null=True)),
                ("routed_by", models.TextField()),
                ("retry_of", models.TextField(null=True)),
                ("replies", models.BooleanField(default=False)),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("pending", "Pending"),
                            ("done", "Done"),
                            ("error", "Error"),
                            ("timeout", "Timeout"),
                            ("incomplete", "Incomplete"),
                            ("interrupted", "Interrupted"),
                            ("dropped", "Dropped"),
                        ],
                        default="queued",
                    ),
                ),
                ("reason", models.TextField(null=True)),
                ("detail", models.TextField(default="")),
                ("text", models.TextField(default="")),
                ("verdict", models.TextField(null=True)),
                ("attempts", models.IntegerField(default=0)),
                ("total_tokens", models.BigIntegerField(default=0)),
                ("tool_calls", models.IntegerField(default=0)),
                ("turns", models.IntegerField(default=0)),
                ("tree_json", models.TextField(null=True)),
                ("created_at", models.FloatField()),
                ("started_at", models.FloatField(null=True)),
                ("finished_at", models.FloatField(null=True)),
                ("run_at", models.FloatField(null=True)),
                ("burst_at", models.FloatField(null=True)),
                ("claim", models.IntegerField(default=0)),
                ("crashes", models.IntegerField(db_default=0)),
                ("unannounced", models.BooleanField(default=False)),
                (
                    "event",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="executions",
                        to="routesapp.event",
                        to_field="id",
                    ),
                ),
            ],
            options={
                "permissions": [
                    ("control_execution", "Can start, answer, interrupt and retry executions")
                ],
            },
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.TextField()),
                ("agent", models.TextField()),
                ("call", models.TextField()),
                ("value_json", models.TextField()),
                ("abandoned", models.BooleanField(default=False)),
                (
                    "execution",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checkpoints",
                        to="routesapp.execution",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Approval",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("key", models.TextField()),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("question", "Question"),
                            ("ask", "Ask"),
                            ("skill", "Skill"),
                            ("verdict", "Verdict"),
                            ("tool", "Tool"),
                        ]
                    ),
                ),
                ("agent", models.TextField()),
                ("skill", models.TextField()),
                ("prompt", models.TextField()),
                ("input", models.TextField(default="")),
                ("created_at", models.FloatField()),
                ("expires_at", models.FloatField()),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("open", "Open"),
                            ("approved", "Approved"),
                            ("rejected", "Rejected"),
                            ("expired", "Expired"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                    ),
                ),
                ("text", models.TextField(default="")),
                ("answered_by", models.TextField(null=True)),
                ("answered_at", models.FloatField(null=True)),
                (
                    "execution",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="approvals",
                        to="routesapp.execution",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="JournalEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("entry_json", models.TextField()),
                (
                    "execution",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="journal",
                        to="routesapp.execution",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                ("id", models.TextField(primary_key=True, serialize=False)),
                ("key", models.TextField()),
                (
                    "kind",
                    models.TextField(
                        choices=[
                            ("answer", "Answer"),
                            ("question", "Question"),
                            ("approval", "Approval"),
                            ("message", "Message"),
                        ]
                    ),
                ),
                ("source", models.TextField()),
                ("to", models.TextField()),
                ("text", models.TextField()),
                ("created_at", models.FloatField()),
                (
                    "state",
                    models.TextField(
                        choices=[("queued", "Queued"), ("sent", "Sent"), ("failed", "Failed")],
                        default="queued",
                    ),
                ),
                ("run_at", models.FloatField()),
                ("attempts", models.IntegerField(default=0)),
                ("detail", models.TextField(default="")),
                ("url", models.TextField(default="")),
                ("finished_at", models.FloatField(null=True)),
                (
                    "execution",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outbox",
                        to="routesapp.execution",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "replies",
            },
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(fields=["event"], name="execution_event"),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(fields=["correlation_id"], name="execution_correlation"),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(fields=["status", "id"], name="execution_status"),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(fields=["agent", "id"], name="execution_agent"),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(fields=["route", "id"], name="execution_route"),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("reason__isnull", False)),
                fields=["reason", "id"],
                name="execution_reason",
            ),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", True)),
                fields=["status", "agent", "run_at", "id"],
                name="execution_open",
            ),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", True), ("subject__isnull", False)),
                fields=["agent", "subject", "id"],
                name="execution_thread",
            ),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", True), ("run_at__isnull", True)),
                fields=["id"],
                name="execution_unscreened",
            ),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("unannounced", True)),
                fields=["id"],
                name="execution_unannounced",
            ),
        ),
        migrations.AddIndex(
            model_name="execution",
            index=models.Index(
                condition=models.Q(("retry_of__isnull", False)),
                fields=["retry_of"],
                name="execution_retry",
            ),
        ),
        migrations.AddConstraint(
            model_name="checkpoint",
            constraint=models.UniqueConstraint(
                fields=("execution", "turn"), name="checkpoint_once"
            ),
        ),
        migrations.AddIndex(
            model_name="approval",
            index=models.Index(fields=["state", "expires_at"], name="approval_state"),
        ),
        migrations.AddConstraint(
            model_name="approval",
            constraint=models.UniqueConstraint(fields=("execution", "key"), name="approval_once"),
        ),
        migrations.AddConstraint(
            model_name="journalentry",
            constraint=models.UniqueConstraint(fields=("execution", "key"), name="journal_once"),
        ),
        migrations.AddIndex(
            model_name="reply",
            index=models.Index(fields=["state", "id"], name="reply_state"),
        ),
        migrations.AddIndex(
            model_name="reply",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", True)),
                fields=["source", "run_at", "id"],
                name="reply_due",
            ),
        ),
        migrations.AddIndex(
            model_name="reply",
            index=models.Index(
                condition=models.Q(("finished_at__isnull", True)),
                fields=["source", "to", "id"],
                name="reply_order",
            ),
        ),
        migrations.AddConstraint(
            model_name="reply",
            constraint=models.UniqueConstraint(fields=("execution", "key"), name="reply_once"),
        ),
    ]
