"""What can be told about a recipe from its text. Nothing here runs or imports it."""

import ast
from collections.abc import Iterator, Mapping

from routesapp.config.files import File
from routesapp.config.recipes import FOLDER, Recipes
from routesapp.config.snapshot import Problem, Snapshot
from routesapp.config.verb_checks import bad_arguments
from routesapp.config.wording import nearest

_DEFINITIONS = (ast.AsyncFunctionDef, ast.FunctionDef, ast.ClassDef)


def problems(snapshot: Snapshot, agents: Mapping[str, File], recipes: Recipes) -> Iterator[Problem]:
    entries = {a.address.partition(":")[2] for a in snapshot.agents.values() if a.is_recipe}
    for path, recipe in recipes.items():
        shown = path if path.isprintable() else ascii(path)[1:-1]
        if isinstance(parsed := recipe.parsed, SyntaxError):
            yield Problem(shown, parsed.lineno or 1, parsed.msg)
        elif isinstance(parsed, ast.Module):
            yield from (Problem(shown, line, why) for line, why in bad_arguments(parsed, entries))
    for name, agent in snapshot.agents.items():
        module, _, function = agent.address.partition(":")
        path = f"{FOLDER}/{module}.py"
        tree = recipes[path].parsed if agent.is_recipe and path in recipes else None
        if isinstance(tree, ast.Module) and (why := _not_a_recipe(tree, function, path)):
            yield agents[name].error(("entry",), why)


def _not_a_recipe(tree: ast.Module, name: str, path: str) -> str | None:
    """None if the name is an async function, or if only running the file could tell."""
    bindings = list(_bindings(tree))
    own = [node for bound, node in bindings if bound in (name, "*", "__getattr__")]
    if not own:
        functions = [bound for bound, node in bindings if isinstance(node, ast.AsyncFunctionDef)]
        close = nearest(name, functions) or (functions[0] if len(functions) == 1 else None)
        hint = f'; did you mean "{close}"?' if close else ""
        return f"{path} has no `async def {name}(ctx)`{hint}"
    if all(_is_plain_definition(node, name) for node in own):
        return f"{name} at {path}:{own[-1].lineno} is not async; write `async def {name}(ctx)`"
    match own:
        case [ast.AsyncFunctionDef(decorator_list=[]) as only] if only.name == name:
            if fault := _why_uncallable(only):
                return f"{name} at {path}:{only.lineno} {fault}"
    return None


def _why_uncallable(function: ast.AsyncFunctionDef) -> str | None:
    """Why `await function(ctx)` would raise TypeError."""
    takes = function.args
    positional = len(takes.posonlyargs) + len(takes.args)
    needs_more = positional - len(takes.defaults) > 1 or None in takes.kw_defaults
    if needs_more or not (positional or takes.vararg):
        return f"is called with one argument; write `async def {function.name}(ctx)`"
    nodes: list[ast.AST] = [*function.body]
    for node in nodes:  # it grows meanwhile
        if isinstance(node, ast.Yield):
            return f"has a `yield` on line {node.lineno}; a recipe returns its answer"
        if not isinstance(node, (*_DEFINITIONS, ast.Lambda)):
            nodes += ast.iter_child_nodes(node)
    return None


def _is_plain_definition(node: ast.AST, name: str) -> bool:
    plain = isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.decorator_list
    return plain and getattr(node, "name", None) == name


def _bindings(tree: ast.Module) -> Iterator[tuple[str, ast.stmt | ast.expr | ast.alias]]:
    """Each name that the file may set at its top level, and the node that sets it."""
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        if isinstance(node, _DEFINITIONS):
            yield node.name, node
            for inner in ast.walk(node):
                if isinstance(inner, ast.Global):
                    yield from ((name, inner) for name in inner.names)
        elif isinstance(node, ast.alias):
            yield node.asname or node.name, node
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id, node
        elif not (isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant)):
            nodes += ast.iter_child_nodes(node)
