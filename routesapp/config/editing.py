"""Documents to YAML text."""

from typing import Any

import yaml


def render(document: Any) -> str:
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True)


def rewrite(text: str, old: Any, new: Any) -> str:
    return text if old == new else render(new)
