"""Boards, moves, advice, games and their records."""

import re
from importlib import import_module

from dawg_solver.files.inputs import open_input

# The stub beside this file is the one list of names. Each is imported on first use, so that
# listing moves does not pay for games.
with open_input(f"{__path__[0]}/__init__.pyi") as _stub:
    _IMPORTS = re.findall(r"from (\S+) import (\w+)", _stub.read().decode())
_HOMES = {name: home for home, name in _IMPORTS}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)
