"""What the dispatcher remembers between executions."""

from django.db import models


class AgentState(models.Model):
    """What is known about an agent, as opposed to what its file says."""

    name = models.TextField(primary_key=True)
    paused_at = models.FloatField(null=True)
    paused_by = models.TextField(default="")
    down_since = models.FloatField(null=True)
    down_reason = models.TextField(default="")
    stuck_since = models.FloatField(null=True)  # a recipe has blocked one of its threads
    stuck_cause = models.TextField(default="", db_default="")
    stuck_until = models.FloatField(
        null=True
    )  # when that report lapses, unless its node repeats it
    card_skills = models.JSONField(null=True)  # [{name, description}], as the agent announces them

    class Meta:
        permissions = [("pause_agent", "Can pause, resume and test agents")]


class CalledAgent(models.Model):
    """How recipes' calls to one agent have ended."""

    agent = models.TextField(primary_key=True)
    succeeded_at = models.FloatField(null=True)  # the latest success
    failures = models.IntegerField()  # attempts, since then
    failing_since = models.FloatField(null=True)
    failed_at = models.FloatField(null=True)  # the latest failure
    cause = models.TextField()


class Mark(models.Model):
    """One dispatch, as the loop and cooldown guards count it."""

    pk = models.CompositePrimaryKey("key", "cause")
    key = models.TextField()
    cause = models.TextField()
    at = models.FloatField(db_index=True)


class QuotaUse(models.Model):
    """What one agent used in one second. A quota is a sum over these."""

    pk = models.CompositePrimaryKey("agent", "second")
    agent = models.TextField()
    second = models.BigIntegerField()
    executions = models.IntegerField(default=0)
    tokens = models.BigIntegerField(default=0)
    priced_tokens = models.BigIntegerField(default=0, db_default=0)  # those that `cost` covers
    cost = models.FloatField(null=True)

    class Meta:
        db_table = "routesapp_usage"
        indexes = [
            models.Index(
                fields=["second"],
                condition=models.Q(tokens__gt=0) | models.Q(cost__gt=0),
                name="usage_spending",
            )
        ]


class DropTally(models.Model):
    """Drops that no notice has told of yet."""

    pk = models.CompositePrimaryKey("reason", "agent")
    reason = models.TextField()
    agent = models.TextField()
    count = models.IntegerField(default=0)
    latest = models.TextField()  # an execution's id
    due_at = models.FloatField()  # no notice before this


class Conversation(models.Model):
    """What an agent with `conversation: subject` remembers of one subject."""

    pk = models.CompositePrimaryKey("agent", "subject")
    agent = models.TextField()
    subject = models.TextField()
    memory_json = models.TextField()
    updated_at = models.FloatField()
