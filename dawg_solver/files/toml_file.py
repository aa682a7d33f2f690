"""Finds and parses the TOML files of tile sets and board layouts, bundled or the user's own."""

import os
import tomllib
from collections.abc import Mapping
from typing import Any

from dawg_solver.errors import DawgSolverError
from dawg_solver.files import DATA
from dawg_solver.files.text import DAMAGED, read_text

_MAX_SIZE = 1 << 16  # also bounds the parser, which is quadratic in the parts of a dotted key
_MAX_DOTS = 1000  # on a line, for the same reason
_MAX_DEPTH = 8
_INTEGERS = range(-(1 << 63), 1 << 63)  # as TOML defines them
_LONG_NUMBER = "a number has too many digits"
_KIND_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}


def bundled_names(folder: str) -> list[str]:
    """The names of the bundled files in a folder of the package's data."""
    files = os.listdir(os.path.join(DATA, folder))
    return sorted(file.removesuffix(".toml") for file in files if file.endswith(".toml"))


def read(
    source: str | os.PathLike[str],
    *,
    folder: str,
    what: str,
    keys: Mapping[str, type],
    error: type[DawgSolverError],
) -> dict[str, Any]:
    """The table in a bundled or a user's file, whose keys and their types must be among `keys`.

    The key "name" defaults to the file's stem. Faults raise `error`, and call the file a `what`.
    """
    label = path = os.fsdecode(source)
    if isinstance(source, str) and source in bundled_names(folder):
        path = os.path.join(DATA, folder, source + ".toml")
    elif isinstance(source, str) and not os.path.exists(path) and not {".", os.sep} & set(path):
        known = ", ".join(bundled_names(folder))
        raise error(f"there is no {what} {source!r}; use one of {known}, or a TOML file")
    text = read_text(path, limit=_MAX_SIZE, encoding=None if path == label else "utf-8")
    if DAMAGED in text:
        raise error(f"{label} holds bytes that cannot be decoded; save it as UTF-8")
    try:
        if any(line.count(".") > _MAX_DOTS for line in text.split("\n")):
            raise ValueError("a line has too many dots")
        table = tomllib.loads(text)
        _check_sizes(table, _MAX_DEPTH)
    except (ValueError, RecursionError) as cause:
        raise error(f"{label} is not valid TOML: {_fault(cause)}") from None
    for key, value in table.items():
        if key not in keys:
            raise error(f"{label}: unknown key {key!r:.60}; a {what} has {', '.join(keys)}")
        if type(value) is not keys[key]:
            raise error(f"{label}: {key} must be {_KIND_NAMES.get(keys[key], 'a table')}")
    return {"name": os.path.splitext(os.path.basename(path))[0], **table}


def _check_sizes(value: object, depth: int) -> None:
    """Refuse what the parser lets by, yet is too large to compute with or to show in a message."""
    if isinstance(value, int) and value not in _INTEGERS:
        raise ValueError(_LONG_NUMBER)
    if isinstance(value, dict | list):
        if not depth:
            raise RecursionError
        for part in value.values() if isinstance(value, dict) else value:
            _check_sizes(part, depth - 1)


def _fault(cause: Exception) -> str:
    """The cause in the user's terms, where Python's would speak of its own limits."""
    if isinstance(cause, RecursionError):
        return "its lists or tables are nested too deeply"
    return _LONG_NUMBER if "int_max_str_digits" in str(cause) else str(cause)
