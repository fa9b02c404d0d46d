"""Forms over a file's document. Only the keys whose fields were changed are touched."""

import json
from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, get_args

from django import forms
from django.utils.text import capfirst
from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from routesapp.admin import layout, stale
from routesapp.admin.fields import Key, Sections, Switch
from routesapp.config import documents
from routesapp.config.agents import Skill
from routesapp.config.errors import EditError, Flaw, Invalid, KeyPath
from routesapp.config.kinds import Document
from routesapp.config.spec import Spec
from routesapp.models.wiring import Wiring
from routesapp.registrar import edits

_VALUES = TypeAdapter(stale.Values)
_OVERTAKEN = (
    "Nothing was changed: {} has changed since it was opened. The form now has the new version, "
    "with what you typed on top of it. Check it, and save again."
)


def declared(schema: Any, path: tuple[str, ...]) -> list[FieldInfo]:
    """The schema's field at each step of the path. Empty if it has no such key."""
    steps = []
    for key in path:
        found = [field for field in schema.model_fields.values() if field.alias == key]
        if not found:
            return []
        steps += found
        schema = (*get_args(found[0].annotation), found[0].annotation)[0]
    return steps


class DocumentForm(forms.Form):
    def __init__(
        self,
        data: Any,
        schema: type[Spec],
        keys: Mapping[str, Key],
        document: Document,
        **more: Any,
    ) -> None:
        super().__init__(data, use_required_attribute=False, **more)
        self._document = deepcopy(document)
        self._keys = {name: deepcopy(k) for name, k in keys.items() if declared(schema, k.path)}
        self._limited_by_default: set[str] = set()
        for name, key in self._keys.items():
            self._prepare(key, declared(schema, key.path))
            self.fields[name] = key

    def _prepare(self, key: Key, steps: list[FieldInfo]) -> None:
        # A model's default quota: setting one of its keys must not lose the other.
        if isinstance(steps[0].default, Spec) and (seed := documents.dump(steps[0].default)):
            self._document.setdefault(key.path[0], seed)
            self._limited_by_default.add(key.path[0])
        *parents, last = key.path
        holder = self._document.get(parents[0], {}) if parents else self._document
        default = None if steps[-1].is_required() else documents.dump(steps[-1].default)
        key.initial = key.shown(holder.get(last, default if isinstance(key, Switch) else None))
        key.required = all(step.is_required() for step in steps)
        if default and not isinstance(key, Switch):
            key.widget.attrs.setdefault("placeholder", key.shown(default))

    def revised(self) -> Document:
        document = deepcopy(self._document)
        for name, key in self._keys.items():
            if name in self.changed_data and name in self.cleaned_data:
                try:
                    self._put(document, key.path, key.stored(self.cleaned_data[name]))
                except forms.ValidationError as error:
                    self.add_error(name, error)
        return document

    def _put(self, document: Document, path: tuple[str, ...], value: Any) -> None:
        holder = document.setdefault(path[0], {}) if path[1:] else document
        if value is None:
            holder.pop(path[-1], None)
        else:
            holder[path[-1]] = value
        if path[1:] and not holder and path[0] not in self._limited_by_default:
            del document[path[0]]

    def place(self, flaw: Flaw) -> None:
        """Show a schema's complaint beside the field that it is about."""
        for name, key in self._keys.items():
            if flaw.path[: len(key.path)] == key.path:
                return self.add_error(name, _in_words(flaw.path[len(key.path) :], flaw.message))
        return self.add_error(None, _in_words(flaw.path, flaw.message))


def _in_words(path: KeyPath, message: str) -> str:
    """Such as `In entry 1, "command": …`, for a flaw at that path inside a field."""
    steps = [f"entry {step + 1}" if isinstance(step, int) else f'"{step}"' for step in path]
    return f"In {', '.join(steps)}: {message}" if steps else capfirst(message)


class WiringForm(DocumentForm):
    """Has what Django's admin asks of a model form. `configured` makes the class for one page."""

    row: Wiring
    schema: type[Spec]
    keys: Mapping[str, Key]
    refusal: EditError | None  # what saving raised, when the form is shown again with it

    seen = forms.CharField(widget=forms.HiddenInput, required=False)  # the file's hash
    opened = forms.JSONField(widget=forms.HiddenInput, required=False)  # the inputs' first values

    def __init__(self, data: Any = None, files: Any = None, **options: Any) -> None:
        self.instance = self.row
        carried_over = data and self._carried_over(data)
        self._overtaken = bool(carried_over)
        initial = {**options.get("initial", {}), "seen": self.row.file_hash}
        data = carried_over or data
        super().__init__(data, self.schema, self.keys, self.row.document, initial=initial)
        self.skills = list(self._skill_forms()) if declared(self.schema, ("skills",)) else []
        self.initial["opened"] = stale.untouched([self, *self.skills])

    def _carried_over(self, posted: Any) -> stale.Values | None:
        """If the file has changed since the form was opened: what was typed, on the new file."""
        if self.row.broken or posted.get("seen", "") == self.row.file_hash:
            return None
        try:
            opened = _VALUES.validate_json(posted.get("opened", ""))
        except ValidationError:
            return None  # saving refuses it as stale
        current = type(self)().initial["opened"]
        values = stale.carry_over(posted, opened, current)
        return values | {"seen": self.row.file_hash, "opened": json.dumps(current)}

    def _skill_forms(self) -> Iterator[DocumentForm]:
        """One for each skill, and at least one that is blank."""
        given = self.row.document.get("skills", [])
        posted = sum(name.startswith("skill-") and name.endswith("-name") for name in self.data)
        for index in range(max(len(given) + 1, posted)):
            skill = given[index] if index < len(given) else {}
            data = self.data if f"skill-{index}-name" in self.data else None
            yield self.skill_form(index, {"name": skill} if isinstance(skill, str) else skill, data)

    def skill_form(
        self, index: object = "__index__", skill: Document | None = None, data: Any = None
    ) -> DocumentForm:
        unused = getattr(self.schema, "unused_skill_keys", ())
        keys = {name: key for name, key in layout.sections(Skill)[""].items() if name not in unused}
        form = DocumentForm(data, Skill, keys, skill or {}, prefix=f"skill-{index}")
        form.fields["name"].required = False
        return form

    def clean(self) -> None:
        document, kept = self.revised(), self._kept_skills()
        if any(form.is_bound and form.has_changed() for form in self.skills):
            document["skills"] = [skill for _, skill in kept]
        if self._overtaken:
            self.add_error(None, _OVERTAKEN.format(self.row.file))
        if self.errors:
            return
        try:
            if self.refusal:
                raise self.refusal
            self.edited = deepcopy(self.row)
            self.edited.document, self.edited.seen_hash = document, self.cleaned_data["seen"]
            edits.check(self.edited)
        except Invalid as error:
            for flaw in error.flaws:
                self._place(flaw, [form for form, _ in kept])
        except EditError as error:
            self.add_error(None, sentence(error))

    def _kept_skills(self) -> list[tuple[DocumentForm, Any]]:
        """Emptying a skill's name removes it."""
        kept = []
        for form in self.skills:
            if form.is_bound and not form.is_valid():
                self.add_error(None, "A skill below is not valid.")
            skill = form.revised() if form.is_bound else form._document
            if "name" in skill or (skill and not form["name"].initial):
                kept.append((form, skill["name"] if list(skill) == ["name"] else skill))
        return kept

    def _place(self, flaw: Flaw, skills: list[DocumentForm]) -> None:
        match flaw.path:
            case ("skills", int(index), *rest) if skills[index].is_bound:
                skills[index].place(Flaw(tuple(rest), flaw.message))
                self.add_error(None, f"Skill {index + 1} is not valid.")
            case _:
                self.place(flaw)


def configured(
    row: Wiring, schema: type[Spec], sections: Sections, refusal: EditError | None
) -> type[WiringForm]:
    keys = {name: key for section in sections.values() for name, key in section.items()}
    members = {"row": row, "schema": schema, "keys": keys, "refusal": refusal}
    return type("WiringForm", (WiringForm,), members)


def sentence(error: EditError) -> str:
    return f"Nothing was changed: {error}."
