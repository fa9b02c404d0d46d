"""Routes, agents and sources as rows. The files are the truth, and these mirror them.

To edit, set `document` and save. A signal calls the registrar, which writes the file:

    Route(document={"name": "a", "when": ..., "then": ...}).editing(by="ava").save()

    route.document = {**route.document, "enabled": False}
    route.editing(by="ava", seen=etag).save()    # a new "name" renames the file
    route.editing(by="ava", seen=etag).delete()

Once the transaction has committed, the file is on disk and `live.current()` has it. A refusal is
an `EditError` from `routesapp.config.errors`: `Invalid` (with `.errors` by field path), `Stale`,
`Exists`, `ReadOnly` or `DiskError`. It leaves an enclosing transaction usable. A form can ask
beforehand: `Route.validate(document)` checks the schema alone, and
`routesapp.registrar.edits.check(row)` raises all that `save()` would, short of the disk's errors.

Every column but `document` is derived. Where no server may be running, call `live.refresh()`
before reading rows. Tests of edits need real commits: `django_db(transaction=True)`.
"""

from typing import Any, ClassVar, NoReturn, Self

from django.db import NotSupportedError, models, transaction

from routesapp.config import documents, kinds
from routesapp.config.agents import AgentSpec
from routesapp.config.routes import RouteSpec
from routesapp.config.sources import SourceSpec


class WiringQuerySet(models.QuerySet[Any]):
    """Refuses the calls that send no signal, as they would change a row and not its file."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise NotSupportedError("these rows mirror files; set `document` and save() each one")

    update = bulk_create = bulk_update = _refuse


class Wiring(models.Model):
    """One live file."""

    file_kind: ClassVar[kinds.FileKind]

    name = models.CharField(max_length=100, unique=True, editable=False)
    document = models.JSONField(default=dict)  # in the file's shape, with `name` and any `kind`
    description = models.TextField(editable=False)
    file = models.TextField(editable=False, db_index=True)  # relative to the workspace
    file_hash = models.CharField(max_length=32, editable=False)  # of the file on disk: the ETag
    text = models.TextField(editable=False)  # the YAML; of a broken file, the last good version
    problem = models.TextField(editable=False)  # its errors and warnings, one on each line
    broken = models.BooleanField(default=False, editable=False)

    objects = models.Manager.from_queryset(WiringQuerySet)()

    edited_by = "unknown"
    seen_hash: str | None = None

    class Meta:
        abstract = True
        ordering = ["name"]
        base_manager_name = "objects"

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        options["update_fields"] = None  # every column follows the document
        with transaction.atomic():
            super().save(**options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            return super().delete(*args, **options)

    def editing(self, by: str, seen: str | None = None) -> Self:
        """Say who makes the next edit, and the `file_hash` they saw (by default, the row's)."""
        self.edited_by, self.seen_hash = by, seen
        return self

    @classmethod
    def validate(cls, document: Any, default_name: str = "") -> Any:
        """The document's spec, or raise Invalid."""
        return documents.validate(cls.file_kind, document, default_name)

    @property
    def spec(self) -> Any:
        """The document as a RouteSpec, AgentSpec or SourceSpec, with its defaults."""
        return self.validate(self.document, self.name)

    def describe(self, spec: Any) -> None:
        """Fill the columns that follow from the spec."""
        self.name, self.description = spec.name, spec.description
        self.document = documents.dump(spec)


class Route(Wiring):
    file_kind = kinds.ROUTE

    topic = models.TextField(editable=False)
    skill = models.TextField(editable=False)
    agent = models.TextField(editable=False)  # empty: the first that offers the skill
    enabled = models.BooleanField(default=True, editable=False)

    def describe(self, spec: RouteSpec) -> None:
        super().describe(spec)
        self.topic, self.enabled = spec.when.topic, spec.enabled
        self.skill, self.agent = spec.then.skill, spec.then.agent or ""


class Agent(Wiring):
    file_kind = kinds.AGENT

    kind = models.TextField(editable=False)
    address = models.TextField(editable=False)  # such as its url, model or entry
    skills = models.TextField(editable=False)  # the names in its file, joined by ", "

    def describe(self, spec: AgentSpec) -> None:
        super().describe(spec)
        self.kind, self.address = spec.kind, spec.address
        self.skills = ", ".join(skill.name for skill in spec.skills)


class Source(Wiring):
    file_kind = kinds.SOURCE

    kind = models.TextField(editable=False)
    enabled = models.BooleanField(default=True, editable=False)

    def describe(self, spec: SourceSpec) -> None:
        super().describe(spec)
        self.kind, self.enabled = spec.kind, spec.enabled


WIRING: dict[kinds.FileKind, type[Wiring]] = {m.file_kind: m for m in (Route, Agent, Source)}


class Change(models.Model):
    """One change to a route, agent or source. It names its object, and so outlives it."""

    BY_FILE = "file"

    at = models.FloatField()
    kind = models.TextField(choices=[(kind.noun, kind.noun) for kind in WIRING])
    name = models.TextField()
    action = models.TextField(choices=[(a, a) for a in ("created", "updated", "removed")])
    by = models.TextField()
    file = models.TextField()
    diff = models.TextField()  # unified
    renamed_from = models.TextField(null=True)  # a rename is `removed`, then `created` with this

    class Meta:
        verbose_name_plural = "history"
        ordering = ["-id"]
        indexes = [models.Index(fields=["name", "id"], name="change_name")]
        default_permissions = ["view"]

    def __str__(self) -> str:
        action = f"renamed from {self.renamed_from}" if self.renamed_from else self.action
        return f"{self.kind} {self.name} {action} by {self.by}"


class LastGood(models.Model):
    """The last valid text of policy.yaml or channels.yaml, which have no row to keep it."""

    noun = models.TextField(primary_key=True)
    text = models.TextField(null=True)  # null: there is no such file, or it was never valid

    class Meta:
        default_permissions = []
