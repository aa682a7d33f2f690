"""What a lexicon is made of, as it passes between the builders, the files and `Lexicon`."""

from __future__ import annotations

from dawg_solver.errors import DawgSolverError, LexiconFileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dawg_solver._core.base.codec import Codec
    from dawg_solver._core.graph.graph import Graph
    from dawg_solver._core.search.weights import Weights
    from dawg_solver.tiles import TileSet

NOTES, WEIGHTS, SPELLINGS = b"note", b"wght", b"spel"  # the tags of the columns' sections
COLUMNS = {NOTES: "notes", WEIGHTS: "weights", SPELLINGS: "spellings"}


class Contents:
    """A graph, the tiles that its numbers stand for, and the columns that stand beside its words.

    `inferred` says that the tile set was worked out from the words, so that it may be widened.
    `sections` holds the optional sections by tag, as a file does, unknown ones included. A column
    is checked and expanded on first use, and is None if absent. `source` is for messages.
    """

    __slots__ = ("_texts", "_weights", "graph", "inferred", "sections", "source", "tiles")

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
        self.sections, self.source = sections or {}, source
        self._texts: dict[bytes, list[str]] = {}
        self._weights: Weights | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns that are present. Expands none of them."""
        return tuple([name for tag, name in COLUMNS.items() if self.sections.get(tag)])

    @property
    def notes(self) -> list[str] | None:
        """Each word's note by rank, or an empty string."""
        return self._text_column(NOTES)

    @property
    def spellings(self) -> list[str] | None:
        """Each word's spellings by rank, heaviest first and joined by tabs, or an empty string."""
        return self._text_column(SPELLINGS)

    @property
    def weights(self) -> Weights | None:
        if self._weights is None and self.sections.get(WEIGHTS):
            from dawg_solver._core.search.weights import Weights

            try:
                self._weights = Weights(self.sections[WEIGHTS], len(self.graph))
            except LexiconFileError as error:
                raise damaged(self.source, error) from None
        return self._weights

    def spelling(self, rank: int) -> str:
        """The heaviest spelling of the word of this rank, or "". A rank of -1 has none."""
        spellings = self.spellings
        return spellings[rank].partition("\t")[0] if spellings and rank >= 0 else ""

    def least_level(self, min_weight: float) -> int:
        """The lowest level in `weights` that passes a query's `min_weight`."""
        if not hasattr(min_weight, "__float__"):
            raise TypeError(f"min_weight must be a number, not {type(min_weight).__name__}")
        if min_weight != min_weight:
            raise DawgSolverError("min_weight must be a number, not NaN")
        if self.weights is None:
            raise DawgSolverError(
                "the lexicon has no weights, so no word would pass a least weight; "
                "build it from a list with numbers, and keep them (build --keep-weights)"
            )
        try:
            return self.weights.least_level(float(min_weight))
        except OverflowError:
            return self.weights.least_level(float("inf" if min_weight > 0 else "-inf"))

    def revalued(self, tiles: TileSet) -> Contents:
        """The same words and columns, with other tiles of the same alphabet."""
        sections = self.sections
        if tiles != self.tiles:  # an unknown section may depend on the tiles
            sections = {tag: sections[tag] for tag in sections if tag in COLUMNS}
        return Contents(self.graph, tiles, sections=sections, source=self.source)

    def codec(self) -> Codec:
        """The codec for typed text. With spellings it reads text as the entries were filed."""
        if not self.sections.get(SPELLINGS):
            return self.tiles.codec
        from dawg_solver.tiles.filing import Filing

        return Filing(self.tiles).codec()

    def checked_section(self, tag: bytes) -> bytes:
        """A column as a file holds it, which is empty if there is none."""
        section = self.sections.get(tag, b"")
        if section:
            _ = self.weights if tag == WEIGHTS else self.checked_text(tag)
        return section

    def checked_text(self, tag: bytes) -> str:
        """A column of text in one piece, with a zero after each word's part."""
        try:
            text = self.sections[tag].decode()
            whole = text.count("\0") == len(self.graph) and text.endswith("\0")
            if whole and not (tag == SPELLINGS and _has_empty_spelling(text)):
                return text
        except UnicodeDecodeError:
            pass
        raise damaged(self.source, f"its {COLUMNS[tag]} do not match its words")

    def _text_column(self, tag: bytes) -> list[str] | None:
        if tag not in self._texts and self.sections.get(tag):
            self._texts[tag] = self.checked_text(tag).split("\0")[:-1]
        return self._texts.get(tag)


def _has_empty_spelling(text: str) -> bool:
    return text.startswith("\t") or "\t\t" in text or "\t\0" in text or "\0\t" in text


def damaged(source: str, fault: object) -> LexiconFileError:
    return LexiconFileError(f"{source} is damaged: {fault}; copy or build it again")


def check_spelling(graph: Graph, tiles: TileSet) -> None:
    """Refuse a graph from a file if some word's text would not lead back to the same path."""
    numbers = tiles.codec.numbers
    runs = {bytes(numbers[tile] for tile in run): run for run in tiles.runs}
    if runs and (found := graph.find_run(runs)):
        raise LexiconFileError(
            f"a word holds the tiles {' + '.join(runs[found])}, which is not how the "
            f"{tiles.name} tiles spell {''.join(runs[found])}"
        )
