"""Stores the journals that a checkout writes: PYTHONPATH=CHECKOUT python3.12 THIS_FILE

It needs no library, so any interpreter will do.
"""

import json
import sys
from pathlib import Path

from recipes import RECIPES, SPAWNED

from routesapp.runtime import entries
from tests.runtime.stage import Execution

VERSION = getattr(entries, "VERSION", 1)


def journal_of(recipe):
    """The result, and the rows as the table held them before the last answer."""
    execution = Execution(recipes=SPAWNED)
    while (result := execution.go(recipe)).status == "pending":
        rows = dict(execution.disk.rows)
        execution.approve()
    assert result.status == "done", result.text
    if VERSION == 1:  # that release's test disk puts the key in the text, and its table does not
        rows = {key: json.dumps(json.loads(text)[1:]) for key, text in rows.items()}
    return {"result": result.text, "rows": rows}


if __name__ == "__main__":
    name = f"version{VERSION}-python3.{sys.version_info.minor}.json"
    journals = {name: journal_of(recipe) for name, recipe in RECIPES.items()}
    Path(__file__).with_name(name).write_text(json.dumps(journals, indent=1) + "\n")
