"""Plain data to YAML text that reads back the same, here and in other YAML tools."""

import re
import sys
from typing import Any

import yaml

_TEXT = "tag:yaml.org,2002:str"


class _Dumper(yaml.SafeDumper):
    literals = True  # whether text of several lines may be a `|` block

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def text(self, text: str) -> yaml.Node:
        style = None if text.isprintable() else '"'
        lines = text.removesuffix("\n").split("\n")
        if self.literals and len(lines) > 1 and lines[-1] and all(map(str.isprintable, lines)):
            style = "|"
        return self.represent_scalar(_TEXT, text, style)

    def items(self, items: list[Any]) -> yaml.Node:
        short = len(str(items)) < 70 and not any(isinstance(item, dict | list) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, short or None)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_representer(list, _Dumper.items)
# YAML 1.1 has no `1e3`, but a payload reads it as a number, so such text needs quotes.
_Dumper.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"-?[\d.]+[eE][-+]?\d+$"), None)


class _QuotingDumper(_Dumper):
    literals = False


def block(value: dict[str, Any], literals: bool = True) -> str:
    """A mapping, with one key on each line."""
    return _dump(value, _Dumper if literals else _QuotingDumper)


def block_item(value: Any, literals: bool) -> str:
    if isinstance(value, dict | list) and value:
        return _dump([value], _Dumper if literals else _QuotingDumper)
    return f"- {inline(value)}\n"


def inline(value: Any, quote: str | None = None, flow: bool = False) -> str:
    """A value on one line, fit to stand inside brackets if `flow`. Text keeps its `quote`."""
    if isinstance(value, str) and quote in ("'", '"'):
        return _dump(value, yaml.SafeDumper, default_style=quote if value.isprintable() else '"')[
            :-1
        ]
    if flow:
        return _dump([value], _QuotingDumper, flow=True)[len("[") : -len("]\n")]
    return _dump({"_": value}, _QuotingDumper)[len("_: ") : -1]


def _dump(value: Any, dumper: Any, flow: bool = False, **options: Any) -> str:
    options |= {"sort_keys": False, "allow_unicode": True, "width": sys.maxsize}
    return str(yaml.dump(value, Dumper=dumper, default_flow_style=flow, **options))
