"""JSON from outside: only what every database, agent and client can be handed again."""

import json
import math
from typing import Any

MAX_DEPTH = 100
_TOO_DEEP = f"The JSON is nested more than {MAX_DEPTH} deep."


class BadJson(ValueError):
    """The message names the cause, and is fit to show to the sender."""


def read(body: bytes) -> Any:
    try:
        value = json.loads(body, parse_constant=_finite, parse_float=_finite)
    except BadJson:
        raise
    except RecursionError:
        raise BadJson(_TOO_DEEP) from None
    except UnicodeDecodeError as error:
        raise BadJson(f"The JSON is not valid UTF-8 at byte {error.start}.") from None
    except json.JSONDecodeError as error:
        raise BadJson(f"This is not valid JSON: {error}.") from None
    except ValueError:
        raise BadJson("The JSON holds an integer with too many digits.") from None
    if body.count(b"[") + body.count(b"{") > MAX_DEPTH:
        _check_depth(value)
    return value


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise BadJson(f"JSON numbers must be finite, and {text[:30]} is not.")
    return number


def _check_depth(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return
    raise BadJson(_TOO_DEEP)
