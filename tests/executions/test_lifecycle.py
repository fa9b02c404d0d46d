"""Only executions/lifecycle.py creates an execution or changes its status."""

import ast
import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "routesapp"
SQL = re.compile(
    r"INSERT INTO routesapp_execution\b|UPDATE routesapp_execution\b((?!WHERE).)*(status|\{)", re.S
)
WRITES = {"update", "create", "get_or_create", "update_or_create", "bulk_create", "bulk_update"}


def writes_a_status(node):
    if isinstance(node, ast.Constant | ast.JoinedStr):
        return bool(SQL.search(ast.unparse(node)))
    if not isinstance(node, ast.Call):
        return False
    called = ast.unparse(node.func)
    method = called.rpartition(".")[2]
    makes_a_row = called.startswith("Execution.objects") and method in WRITES - {"update"}
    names_the_status = method in WRITES and any(k.arg == "status" for k in node.keywords)
    saves_one = re.fullmatch(r"(execution|Execution\(.*\))\.save", called)
    return makes_a_row or names_the_status or bool(saves_one)


def found_in(source):
    return any(map(writes_a_status, ast.walk(ast.parse(source))))


def test_one_module_changes_a_status():
    files = [file for file in PACKAGE.rglob("*.py") if "migrations" not in file.parts]
    writers = [str(file.relative_to(PACKAGE)) for file in files if found_in(file.read_text())]
    assert writers == ["executions/lifecycle.py"]


@pytest.mark.parametrize(
    "source",
    [
        "parked.update(status=Status.QUEUED)",
        "Execution.objects.bulk_create(rows)",
        "execution.save()",
        "query('UPDATE routesapp_execution SET claim = 1,' ' status = %s WHERE id = %s')",
        "query(f'UPDATE routesapp_execution SET {changes} WHERE id = %s')",
    ],
)
def test_the_check_sees_each_way_to_write_one(source):
    assert found_in(source)
