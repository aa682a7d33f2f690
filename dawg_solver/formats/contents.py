"""What a lexicon is made of, as it passes between the builders, the files and `Lexicon`."""

from __future__ import annotations

from dawg_solver._core.graph.graph import COLUMNS, SPELLING_WEIGHTS, SPELLINGS, Columns
from dawg_solver.errors import LexiconFileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dawg_solver._core.base.codec import Codec
    from dawg_solver._core.graph.graph import Graph
    from dawg_solver.tiles import TileSet


class Contents:
    """A graph, the tiles that its numbers stand for, and the columns `stored` beside its words.

    `inferred` says that the tile set was worked out from the words, so that it may be widened.
    `sections` holds the optional sections by tag, as a file does. `source` is for messages.
    """

    __slots__ = ("graph", "inferred", "stored", "tiles")

    def __init__(
        self,
        graph: Graph,
        tiles: TileSet,
        *,
        inferred: bool = False,
        sections: dict[bytes, bytes] | None = None,
        source: str = "the lexicon",
    ) -> None:
        self.graph, self.tiles, self.inferred = graph, tiles, inferred
        self.stored = Columns(sections or {}, len(graph), source)

    def revalued(self, tiles: TileSet) -> Contents:
        """The same words and columns, with other tiles of the same alphabet."""
        sections = self.stored.sections
        if tiles != self.tiles:  # an unknown section may depend on the tiles
            sections = {tag: sections[tag] for tag in sections if tag in COLUMNS}
        return Contents(self.graph, tiles, sections=sections, source=self.stored.source)

    def codec(self) -> Codec:
        """The codec for typed text. With spellings it reads text as the entries were filed."""
        if not self.stored.sections.get(SPELLINGS):
            return self.tiles.codec
        from dawg_solver.tiles.filing import Filing

        # Release 1.1 stored no weights of spellings, and knew no variants but accents.
        variants = bool(self.stored.sections.get(SPELLING_WEIGHTS))
        return Filing(self.tiles, variants=variants).codec()

    def files_variants(self) -> bool:
        """Whether some spelling would not lead to its word by the rules of release 1.1."""
        spellings = self.stored.sections.get(SPELLINGS, b"")
        if spellings.isascii() or not self.stored.sections.get(SPELLING_WEIGHTS):
            return False
        from dawg_solver.tiles.filing import Filing

        now, then = Filing(self.tiles).letters, Filing(self.tiles, variants=False).letters
        return any(now(c) != then(c) for c in set(spellings.decode(errors="ignore")))

    def vowels(self) -> tuple[tuple[str, ...], str]:
        """The vowels of the words and "", or else no vowels and why they are not known."""
        if not self.tiles.added_letters():  # spares other tile sets the Unicode tables
            return self.tiles.vowels, ""
        from dawg_solver.tiles.inference import vowels_of

        return vowels_of(self.tiles, self.graph)


def check_spelling(graph: Graph, tiles: TileSet) -> None:
    """Refuse a graph from a file if some word's text would not lead back to the same path."""
    numbers = tiles.codec.numbers
    runs = {bytes(numbers[tile] for tile in run): run for run in tiles.runs}
    if runs and (found := graph.find_run(runs)):
        raise LexiconFileError(
            f"a word holds the tiles {' + '.join(runs[found])}, which is not how the "
            f"{tiles.name} tiles spell {''.join(runs[found])}"
        )
