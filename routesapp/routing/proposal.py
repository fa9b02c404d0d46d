"""A changed workspace as texts by path, so that it can be sent to a server for a backtest."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from routesapp.config import kinds
from routesapp.config.errors import Flaw, Invalid
from routesapp.config.files import Scanner
from routesapp.config.recipes import RecipeScanner
from routesapp.config.snapshot import Snapshot
from routesapp.config.workspace import Cards, Loader


def pack(root: Path) -> dict[str, str]:
    """The files that hold wiring. Raises Invalid if one is broken, or OSError."""
    files = Scanner(root, lambda *_: None).scan().values()
    _require_valid([str(e) for file in files for e in file.errors if e.level == "error"])
    return {file.path: file.good.text for file in files if file.good}


def recipe_hashes(root: Path) -> dict[str, str]:
    """Enough to tell which recipes differ, so that no code is sent."""
    return {path: recipe.hash for path, recipe in RecipeScanner(root).scan().items()}


def unpack(files: Mapping[str, str], cards: Cards) -> Snapshot:
    """Reads them with the loader that reads the live workspace. Raises Invalid."""
    with TemporaryDirectory(prefix="patchbay-backtest-") as folder:
        for path, text in files.items():
            _write(Path(folder), path, text)
        snapshot = Loader(Path(folder)).read(cards).snapshot
    _require_valid([str(problem) for problem in snapshot.problems if problem.level == "error"])
    return snapshot


def _write(root: Path, path: str, text: str) -> None:
    folder, _, name = path.rpartition("/")
    known = folder in {kind.folder for kind in kinds.KINDS} and not path.startswith("/")
    if not (known and path.isprintable() and 0 < len(name.encode()) < 256 and kinds.stem(name)):
        message = f"{path[:100]!a} is not a workspace file's path, such as routes.d/a.yaml"
        raise Invalid(Flaw(("files",), message))
    (root / folder).mkdir(exist_ok=True)
    (root / folder / name).write_bytes(text.encode(errors="surrogatepass"))


def _require_valid(errors: list[str]) -> None:
    if errors:
        raise Invalid(*(Flaw(("files",), error) for error in errors[:20]))
