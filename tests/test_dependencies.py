"""pyproject.toml names each library that the code imports, and constraints.txt agrees with it."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.processes import PROJECT

OURS = ("controlplane", "routesapp")


def declared():
    """What an installation can have, which leaves out the extras for working on Patchbay."""
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = project["optional-dependencies"]
    lines = [line for name in extras.keys() - {"bench", "dev"} for line in extras[name]]
    requirements = map(Requirement, [*project["dependencies"], *lines])
    return {canonicalize_name(requirement.name): requirement for requirement in requirements}


def imported():
    names = set()
    for path in (path for package in OURS for path in (PROJECT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name.partition(".")[0] for name in names} - {*OURS, *sys.stdlib_module_names}


def test_each_library_that_is_imported_is_declared():
    libraries, sources = declared().keys(), packages_distributions()
    undeclared = {
        name
        for name in imported()
        if not libraries & set(map(canonicalize_name, sources.get(name, [name])))
    }
    assert undeclared == set()


def test_each_pinned_version_is_one_that_is_declared_to_work():
    lines = (PROJECT / "constraints.txt").read_text("utf-8").splitlines()
    pins = [line.partition(";")[0].strip().split("==") for line in lines if "==" in line]
    libraries = declared()
    refused = [
        name
        for name, version in pins
        if (wanted := libraries.get(canonicalize_name(name))) and version not in wanted.specifier
    ]
    assert refused == []


def test_the_lowest_cronsim_reads_six_fields():
    assert "2.6" not in declared()["cronsim"].specifier
