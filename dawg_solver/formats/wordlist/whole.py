"""Lists that are parsed whole, as JSON and source code are, and so have a limit of their own."""

import re
from collections.abc import Iterable

from dawg_solver.errors import LimitError

MAX_WHOLE = 64 << 20  # characters

_JSON_START = re.compile(r"""\s*(?:\[\s*(?:["'\[\]{]|null|-?\d+\s*,)|\{\s*["'}])""")


def is_json(start: str) -> bool:
    """Whether a file that starts with this text is meant as JSON."""
    return bool(_JSON_START.match(start))


def check_size(size: int, name: str, kind: str) -> None:
    """Refuse a text past the limit. `size` counts its last line end."""
    if size - 1 > MAX_WHOLE:
        raise LimitError(
            f"{name} has more than the limit of {MAX_WHOLE:,} characters of {kind}; "
            "save one word a line"
        )


def joined(batches: Iterable[Iterable[str]], name: str, kind: str) -> str:
    """Return batches of lines as one text."""
    pieces, size = [], 0
    for batch in batches:
        pieces.append("\n".join(batch))
        size += len(pieces[-1]) + 1
        check_size(size, name, kind)
    return "\n".join(pieces)
