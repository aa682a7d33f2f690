"""Modules that a release had and that have moved since. Stored pickles and programs name them."""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

# Where to look for the names that each held.
_HOMES = {
    "_core.scoring": ["_core.search.searcher"],
    "_hooks": ["lexicon.hooks"],
    "board.board": ["board.rules.board"],
    "board.cgp": ["board.records.cgp"],
    "board.game": ["board.play.game"],
    "board.gcg": ["board.records.gcg"],
    "board.grid": ["board.records.grid"],
    "board.layout": ["board.rules.layout"],
    "board.move": ["board.rules.move"],
    "board.players": ["board.play.players"],
    "board.review": ["board.play.review"],
    "board.turns": ["board.rules.turns"],
}


class _Forwarder(Loader):
    def exec_module(self, module: ModuleType) -> None:
        package, _, old = module.__name__.partition(".")
        for home in _HOMES[old]:
            names = vars(import_module(f"{package}.{home}"))
            vars(module).update({k: v for k, v in names.items() if not k.startswith("__")})


def find_spec(name: str) -> ModuleSpec | None:
    """How to make a module of this full name, if it is one that has moved."""
    return ModuleSpec(name, _Forwarder()) if name.partition(".")[2] in _HOMES else None
