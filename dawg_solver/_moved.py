"""Opens the pickles of earlier releases, which name modules that may be gone.

After a move, `tests/test_released.py` fails until one line is added:

- If the old module still exists, it imports what left it: `from new import Name as Name`.
- If it is gone, a private name gets a line in `_PRIVATE`. A public one is found without.
"""

from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType

# The modules that a release's pickles name. Those that still exist are never looked for here.
_PICKLED = """
    _core.scoring _hooks board.board board.cgp board.game board.gcg board.layout board.move
    board.players board.review board.turns board.analysis.advice board.analysis.endgame
    board.analysis.leaves board.analysis.position board.play.experts board.play.game
    board.play.match board.play.players board.play.ranking board.play.resuming board.play.verdicts
    board.records.events board.records.record board.rules.board board.rules.layout board.rules.move
    board.rules.turns formats.wordlist.summary lexicon.lexicon puzzles.queens._cube
    puzzles.queens._search study.attempt study.cards study.judging study.questions study.quiz
    study.schedule study.sources study.stats tiles.tile_set
"""
_PUBLIC = ("", ".board", ".study", ".puzzles.queens")
_PRIVATE = {
    "study.sources:ListedCards": "study.quiz:ListedCards",
    "board.board:filled_board": "board.rules.board:filled_board",
    "board.layout:_from_table": "board.rules.layout:_from_table",
    "board.move:_ask_again": "board.rules.move:_ask_again",
    "board.play.resuming:Past": "board.play.game:Past",
}


class _Forwarder(Loader):
    def exec_module(self, module: ModuleType) -> None:
        root, _, old = module.__name__.partition(".")

        def find(name: str) -> object:
            if new := _PRIVATE.get(f"{old}:{name}"):
                return resolve_name(f"{root}.{new}")
            for package in (import_module(root + each) for each in _PUBLIC):
                if name in package.__all__:
                    return getattr(package, name)
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = find


def find_spec(name: str) -> ModuleSpec | None:
    """A stand-in for the module of this full name, if pickles name it or a module in it."""
    start = name.partition(".")[2] + "."
    if any(f"{each}.".startswith(start) for each in _PICKLED.split()):
        return ModuleSpec(name, _Forwarder(), is_package=True)
    return None
