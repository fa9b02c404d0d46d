"""Form fields that each stand for one key of a file. They only read text; the schemas judge it."""

import csv
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from unfold import widgets

from routesapp.config import comments, reading, writing
from routesapp.config.errors import Invalid


class Text(forms.CharField):
    """Left empty, its key is left out of the file."""

    widget = widgets.UnfoldAdminTextInputWidget

    def __init__(self, path: str, label: str, help_text: str = "", example: str = "") -> None:
        super().__init__(label=label, help_text=help_text, required=False)
        self.path = tuple(path.split("."))
        if example:
            self.widget.attrs["placeholder"] = example

    def shown(self, value: Any) -> str:
        return "" if value is None else str(value)

    def stored(self, text: str) -> Any:
        return text or None

    def to_python(self, value: Any) -> str:
        """As a browser sends it back, so that a field nobody touched has not changed."""
        return (super().to_python(value) or "").replace("\r\n", "\n").replace("\r", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


class Paragraphs(Text):
    widget = widgets.UnfoldAdminTextareaWidget(attrs={"rows": 2, "class": "pb-grows"})


class Words(Text):
    """A list, with commas between. An entry that holds a comma is in double quotes, as in CSV."""

    def shown(self, value: Any) -> str:
        return ", ".join(map(_quoted_if_need_be, value or ()))

    def stored(self, text: str) -> Any:
        return self.split(text) or None

    @staticmethod
    def split(text: str) -> list[str]:
        rows = csv.reader(text.splitlines(), skipinitialspace=True)
        try:
            return [word.strip() for row in rows for word in row if word.strip()]
        except csv.Error as error:
            raise forms.ValidationError(f"This is not a list: {error}.") from error


def _quoted_if_need_be(word: str) -> str:
    return '"{}"'.format(word.replace('"', '""')) if "," in word or word[:1] == '"' else word


class Yaml(Text):
    widget = widgets.UnfoldAdminTextareaWidget(attrs={"rows": 3, "class": "pb-grows pb-mono"})

    def shown(self, value: Any) -> str:
        if isinstance(value, list) and value:
            return "".join(writing.block_item(item, True) for item in value)
        if isinstance(value, dict):
            return writing.block(value)
        return "" if value is None else writing.inline(value)

    def stored(self, text: str) -> Any:
        try:
            reading.parse(text)  # its errors say more than those of the search for comments
            return reading.parse(comments.kept_as_text(text.removeprefix("\ufeff"))).data
        except Invalid as error:
            raise forms.ValidationError([f"Line {f.line}: {f}" for f in error.flaws]) from error


class Choice(Text):
    def __init__(self, path: str, label: str, choices: dict[str, str], help_text: str = "") -> None:
        self.widget = widgets.UnfoldAdminSelectWidget(choices=list(choices.items()))
        super().__init__(path, label, help_text)

    def shown(self, value: Any) -> str:
        return str(value).lower() if isinstance(value, bool) else super().shown(value)


class Suggesting(widgets.UnfoldAdminTextInputWidget):
    """Offers known values, and takes any other."""

    suggest: Callable[[], Iterable[str]]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> str:
        attrs = {**(attrs or {}), "list": f"{name}-known", "autocomplete": "off"}
        options = format_html_join("", '<option value="{}">', zip(sorted(set(self.suggest()))))
        box = super().render(name, value, attrs, renderer)
        return format_html('{}<datalist id="{}-known">{}</datalist>', box, name, options)


def suggesting(field: Text, suggest: Callable[[], Iterable[str]]) -> Text:
    field.widget = Suggesting({"placeholder": field.widget.attrs.get("placeholder", "")})
    field.widget.suggest = suggest
    return field


class Switch(forms.BooleanField):
    widget = widgets.UnfoldBooleanSwitchWidget

    def __init__(self, path: str, label: str, help_text: str = "") -> None:
        super().__init__(label=label, help_text=help_text, required=False)
        self.path = tuple(path.split("."))

    def shown(self, value: Any) -> bool:
        return bool(value)

    def stored(self, on: bool) -> bool:
        return on


Key = Text | Switch
Sections = Mapping[str, Mapping[str, Key]]  # by heading, then by the field's name
