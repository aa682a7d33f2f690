"""Fast anagram, bingo and board search over a minimal DAWG.

>>> import dawg_solver
>>> dawg_solver.load().anagrams("zebra")
['BRAZE', 'ZEBRA']
"""

import sys

from dawg_solver.errors import (
    BoardError,
    CardboxError,
    DawgSolverError,
    EncodingError,
    GameRecordError,
    LeavesError,
    LexiconFileError,
    LimitError,
    MismatchWarning,
    MoveError,
    PatternError,
    PuzzleError,
    RackError,
    SkippedWordsWarning,
    TileSetError,
    WordError,
    WordListError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec

    from dawg_solver._core.graph.graph import Node
    from dawg_solver._core.search.grid_word import GridWord
    from dawg_solver._core.search.hooks import Hooks
    from dawg_solver._core.search.searcher import ScoredWord
    from dawg_solver._core.search.suggestions import Suggestion
    from dawg_solver._core.text.scanner import Match
    from dawg_solver.formats.wordlist import BuildSummary
    from dawg_solver.keys import KeySet
    from dawg_solver.lexicon import Lexicon, load
    from dawg_solver.lexicon.many import Many, Numbers
    from dawg_solver.tiles import Tiles, TileSet
    from dawg_solver.trie import Trie
    from dawg_solver.type_aliases import IndexMode, Order, Rack

__version__ = "2.0.0"
__all__ = [
    "BoardError",
    "BuildSummary",
    "CardboxError",
    "DawgSolverError",
    "EncodingError",
    "GameRecordError",
    "GridWord",
    "Hooks",
    "IndexMode",
    "KeySet",
    "LeavesError",
    "Lexicon",
    "LexiconFileError",
    "LimitError",
    "Many",
    "Match",
    "MismatchWarning",
    "MoveError",
    "Node",
    "Numbers",
    "Order",
    "PatternError",
    "PuzzleError",
    "Rack",
    "RackError",
    "ScoredWord",
    "SkippedWordsWarning",
    "Suggestion",
    "TileSet",
    "TileSetError",
    "Tiles",
    "Trie",
    "WordError",
    "WordListError",
    "load",
]

# Imported on first use, so that a program pays only for what it touches.
_HOMES = {
    "BuildSummary": "formats.wordlist.summary",
    "GridWord": "_core.search.grid_word",
    "Hooks": "_core.search.hooks",
    "IndexMode": "type_aliases",
    "KeySet": "keys",
    "Lexicon": "lexicon",
    "Many": "lexicon.many",
    "Match": "_core.text.scanner",
    "Node": "_core.graph.graph",
    "Numbers": "lexicon.many",
    "Order": "type_aliases",
    "Rack": "type_aliases",
    "ScoredWord": "_core.search.searcher",
    "Suggestion": "_core.search.suggestions",
    "TileSet": "tiles",
    "Tiles": "tiles",
    "Trie": "trie",
    "load": "lexicon",
}


class _MovedModules:
    """Finds the modules of earlier releases. Python asks it only after finding nothing else."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        if not name.startswith(f"{__name__}."):
            return None
        from dawg_solver._moved import find_spec

        return find_spec(name)


sys.meta_path.append(_MovedModules)

if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(
            __import__(_HOMES[name], globals(), None, [name], 1), name
        )
        return value

    def __dir__() -> list[str]:
        return sorted([*__all__, "__version__"])
