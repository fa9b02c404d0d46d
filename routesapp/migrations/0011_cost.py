"""Tokens are kept in their parts, with their cost. Stored totals stay, at an unknown cost."""

from django.db import migrations, models

TABLES = {"execution": "routesapp_execution", "quotause": "routesapp_usage"}


def counter(model: str, name: str) -> migrations.SeparateDatabaseAndState:
    """Adds the column in place. On SQLite, AddField would copy the whole table for each one."""
    alter = f"ALTER TABLE {TABLES[model]}"
    return migrations.SeparateDatabaseAndState(
        [
            migrations.RunSQL(
                f"{alter} ADD COLUMN {name} bigint DEFAULT 0 NOT NULL",
                f"{alter} DROP COLUMN {name}",
            )
        ],
        [migrations.AddField(model, name, models.BigIntegerField(db_default=0, default=0))],
    )


class Migration(migrations.Migration):
    dependencies = [
        ("routesapp", "0010_conversation_places_and_cancelled_replies"),
    ]

    operations = [
        migrations.CreateModel(
            name="DailySpend",
            fields=[
                ("total_tokens", models.BigIntegerField(default=0)),
                ("input_tokens", models.BigIntegerField(db_default=0, default=0)),
                ("output_tokens", models.BigIntegerField(db_default=0, default=0)),
                ("cached_tokens", models.BigIntegerField(db_default=0, default=0)),
                ("priced_tokens", models.BigIntegerField(db_default=0, default=0)),
                ("cost", models.FloatField(null=True)),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "day",
                        "agent",
                        "route",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("day", models.IntegerField()),
                ("agent", models.TextField()),
                ("route", models.TextField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RunSQL(
            'INSERT INTO routesapp_dailyspend ("day", agent, route, total_tokens)'
            " SELECT \"day\", '', route, tokens FROM routesapp_spend",
            'INSERT INTO routesapp_spend ("day", route, tokens) SELECT "day", route,'
            ' SUM(total_tokens) FROM routesapp_dailyspend GROUP BY "day", route',
        ),
        migrations.DeleteModel(
            name="Spend",
        ),
        counter("execution", "cached_tokens"),
        migrations.AddField(
            model_name="execution",
            name="cost",
            field=models.FloatField(null=True),
        ),
        counter("execution", "input_tokens"),
        counter("execution", "output_tokens"),
        counter("execution", "priced_tokens"),
        migrations.AddField(
            model_name="quotause",
            name="cost",
            field=models.FloatField(null=True),
        ),
        counter("quotause", "priced_tokens"),
        migrations.AddIndex(
            model_name="quotause",
            index=models.Index(
                condition=models.Q(("tokens__gt", 0), ("cost__gt", 0), _connector="OR"),
                fields=["second"],
                name="usage_spending",
            ),
        ),
    ]
