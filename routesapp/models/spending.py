"""The columns that hold tokens and money, and the table of each day's."""

from dataclasses import fields

from django.db import models

from routesapp.runtime.spent import Spent


class SpentColumns(models.Model):
    """One `Spent`. Only `routesapp.executions.spending` adds to them."""

    total_tokens = models.BigIntegerField(default=0)
    input_tokens = models.BigIntegerField(default=0, db_default=0)
    output_tokens = models.BigIntegerField(default=0, db_default=0)
    cached_tokens = models.BigIntegerField(default=0, db_default=0)
    priced_tokens = models.BigIntegerField(default=0, db_default=0)
    cost = models.FloatField(null=True)

    class Meta:
        abstract = True

    @property
    def spent(self) -> Spent:
        return Spent(*(getattr(self, field.name) for field in fields(Spent)))


class DailySpend(SpentColumns):
    """What one agent spent for one route on one UTC day."""

    pk = models.CompositePrimaryKey("day", "agent", "route")
    day = models.IntegerField()  # days since the epoch
    agent = models.TextField()  # "" in rows from format 1, which kept only the route
    route = models.TextField()  # "" for work that no route started
