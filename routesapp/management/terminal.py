"""Users' text on a terminal."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from routesapp.bus.logs import DIRECTION_CONTROLS

_CONTROLS = re.compile(rf"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff{DIRECTION_CONTROLS}]")


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that it cannot drive the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Aligned columns with one line for each row and nothing cut, so that grep works on it."""
    lines = [[printable(" ".join(str(cell).split())) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, line, widths)).rstrip() for line in lines)
