"""How a key of a file is presented to a person: in admin's forms, and in the JSON Schema."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeVar

from pydantic import BaseModel

Note = TypeVar("Note")

VARIABLE = "The name of an environment variable on the server, never the secret itself."


@dataclass(frozen=True, eq=False)
class Label:
    """Goes in a key's annotation: `timeout: Annotated[Seconds, Label("Timeout")] = 300`.

    The key's type chooses its input. A key that holds other keys, such as `quota`, has an input
    for each of them, and its own label only gives their section.
    """

    title: str = ""
    help: str = ""
    _: KW_ONLY
    example: str = ""  # shown in an empty input, in place of the default
    section: str = ""  # the heading that it is folded under; empty for the top of the form
    choices: Mapping[str, str] = field(default_factory=dict)  # words for a Literal's values
    multiline: bool = False
    file_only: bool = False  # it decides which program runs, so admin and the API cannot set it

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        words = {"title": self.title, "description": self.help}
        return {**handler(schema), **{key: text for key, text in words.items() if text}}


NAME = Label("Name", "Letters, digits, dots, _ and -. The file is named after it.")
DESCRIPTION = Label("Description", multiline=True)


def label_of(schema: type[BaseModel], key: str) -> Label:
    return note_of(schema, key, Label) or Label(key.replace("_", " ").capitalize())


def note_of(schema: type[BaseModel], key: str, kind: type[Note]) -> Note | None:
    """A note in a key's annotation. A subclass that only changes the default keeps its parent's."""
    for parent in schema.__mro__:
        declared = getattr(parent, "__pydantic_fields__", {}).get(key)
        for note in declared.metadata if declared else ():
            if isinstance(note, kind):
                return note
    return None
