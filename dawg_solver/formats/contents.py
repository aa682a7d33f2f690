"""What a lexicon is made of, as it passes between the builders, the files and `Lexicon`."""

from __future__ import annotations

from dawg_solver.errors import LexiconFileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dawg_solver._core.graph.graph import Graph
    from dawg_solver.tiles import TileSet


class Contents:
    """A graph, the tiles that its numbers stand for, and perhaps notes.

    `inferred` says that the tile set was worked out from the words, so that it may be widened.
    `notes` is each word's note in rank order, in UTF-8 and ended by a zero byte, or empty.
    """

    __slots__ = ("graph", "inferred", "notes", "tiles")

    def __init__(
        self, graph: Graph, tiles: TileSet, *, inferred: bool = False, notes: bytes = b""
    ) -> None:
        self.graph, self.tiles, self.inferred, self.notes = graph, tiles, inferred, notes


def check_spelling(graph: Graph, tiles: TileSet) -> None:
    """Refuse a graph from a file if some word's text would not lead back to the same path."""
    numbers = tiles._codec.numbers
    runs = {bytes(numbers[tile] for tile in run): run for run in tiles._runs}
    if runs and (found := graph.find_run(runs)):
        raise LexiconFileError(
            f"a word holds the tiles {' + '.join(runs[found])}, which is not how the "
            f"{tiles.name} tiles spell {''.join(runs[found])}"
        )
