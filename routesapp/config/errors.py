"""Why a document or an edit is refused. Each reads as one line that can be shown to a user."""

from typing import NamedTuple

KeyPath = tuple[str | int, ...]


class Flaw(NamedTuple):
    path: KeyPath
    message: str
    line: int | None = None

    @property
    def field(self) -> str:
        return ".".join(map(str, self.path))

    def __str__(self) -> str:
        named = not self.path or f'key "{self.path[-1]}"' in self.message
        field = self.field if self.field.isprintable() else ascii(self.field)
        return self.message if named else f"{field}: {self.message}"


class EditError(Exception):
    """An edit was refused, and neither file nor row has changed."""


class Invalid(EditError):
    """The document breaks its schema."""

    def __init__(self, *flaws: Flaw) -> None:
        super().__init__("; ".join(map(str, flaws)))
        self.flaws = flaws

    @property
    def errors(self) -> dict[str, list[str]]:
        """Messages by field path, such as "when.topic" or "skills.0.name"; "" is the whole."""
        by_field: dict[str, list[str]] = {}
        for flaw in self.flaws:
            by_field.setdefault(flaw.field, []).append(flaw.message)
        return by_field


class Stale(EditError):
    """The file is not the one that the editor saw: it has been changed, broken or removed."""


class Exists(EditError):
    """The name, or one that differs only in letter case, is taken."""


class Busy(EditError):
    """An agent cannot be renamed while it is at work."""


class ReadOnly(EditError):
    """PATCHBAY_WORKSPACE_READONLY is on."""


class DiskError(EditError):
    """The file could not be written."""
