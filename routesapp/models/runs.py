"""What one run of an execution leaves for the next."""

from django.db import models

from routesapp.models.executions import owner


class JournalEntry(models.Model):
    """One thing that an execution learnt from outside. Replay gives these back in order."""

    execution = owner("journal")
    key = models.TextField()
    entry_json = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="journal_once")]


class Checkpoint(models.Model):
    """Remote work that a turn has under way, to re-attach to after a crash or to cancel."""

    execution = owner("checkpoints")
    turn = models.TextField()
    agent = models.TextField()
    call = models.TextField()
    value_json = models.TextField()
    abandoned = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["execution", "turn"], name="checkpoint_once")
        ]


class ConversationPlace(models.Model):
    """A recipe's place in the line for an agent's conversation. The lowest id has the turn."""

    execution = owner("conversation_places")
    key = models.TextField()
    agent = models.TextField()
    subject = models.TextField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["execution", "key"], name="place_once")]
        indexes = [models.Index(fields=["agent", "subject", "id"], name="place_order")]
