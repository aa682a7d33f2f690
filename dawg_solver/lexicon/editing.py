"""New contents from a lexicon's words: set operations, and a change of tiles. Columns go along."""

from collections.abc import Iterable

from dawg_solver._core.entries.entries import Rows, marked
from dawg_solver.formats.builder import ContentsBuilder, checked_iterable, tile_numbers
from dawg_solver.formats.contents import Contents
from dawg_solver.tiles import TileSet

_INVERSE = bytes.maketrans(b"\0\1", b"\1\0")


def union(left: Contents, right: Contents | Iterable[str]) -> Contents:
    """The words of both. Of a word in both, the note is the left's and the weight the right's."""
    columns = left.stored.names + (right.stored.names if isinstance(right, Contents) else ())
    builder = ContentsBuilder(left.tiles, widen=left.inferred, keep_spelling="spellings" in columns)
    builder.copy(left)
    builder.next_list(notes_yield=True)
    if isinstance(right, Contents):
        builder.refile(right)
        return builder.finish()
    builder.add_all(right)
    return builder.finish_words()


def filtered(left: Contents, right: Contents | Iterable[str], *, shared: bool) -> Contents:
    """The words of `left` that are in `right`, or those that are not."""
    codec = left.codec()
    if isinstance(right, Contents):
        rows = Rows(right.graph, right.tiles.codec, tile_numbers(right.tiles, left.tiles, codec))
        marks = marked(left.graph, codec, rows)
    else:
        marks = marked(left.graph, codec, checked_iterable(right))
    builder = ContentsBuilder(left.tiles, widen=left.inferred)
    builder.copy(left, marks if shared else marks.translate(_INVERSE))
    return builder.finish()


def respelled(contents: Contents, tiles: TileSet) -> tuple[Contents, int]:
    """The words that `tiles` can spell, and how many they cannot.

    Spellings are filed afresh, so "niño" moves from NINO to NIÑO if the new tiles have Ñ.
    """
    builder = ContentsBuilder(tiles, keep_spelling="spellings" in contents.stored.names)
    lost = builder.refile(contents, skip_invalid=True)
    return builder.finish(), lost
