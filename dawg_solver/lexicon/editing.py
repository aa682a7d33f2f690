"""New contents from a lexicon's words: set operations, and a change of tiles. Columns go along."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import compress, repeat

from dawg_solver.errors import WordError
from dawg_solver.formats.builder import ContentsBuilder, checked_iterable
from dawg_solver.formats.contents import Contents
from dawg_solver.lexicon.ranked import Ranked
from dawg_solver.tiles import TileSet

_Row = tuple[str, str | None, float | None, list[str]]  # a word, its note, weight and spellings


def union(left: Ranked, right: Iterable[str]) -> Contents:
    """The words of both. Of a word in both, the note is the left's and the weight the right's."""
    their_columns = right.columns if isinstance(right, Ranked) else ()
    spelled = "spellings" in left.columns + their_columns
    builder = _builder_like(left, keep_spelling=spelled)
    if spelled or left.columns:
        _copy_rows(left, repeat(True), builder)
    else:
        builder.add_all(left)
    builder.next_list()
    if isinstance(right, Ranked) and (spelled or their_columns):
        _merge_rows(left, right, builder)
    else:
        builder.add_all(right)
    return builder.finish()


def _merge_rows(left: Ranked, right: Ranked, builder: ContentsBuilder) -> None:
    """Add the right's rows, filed afresh by the left's tiles so that each spelling leads back."""
    noted = "notes" in left.columns
    for word, note, weight, spellings in _rows(right, repeat(True)):
        for entry in spellings or [word]:
            filed = builder.normalize(entry)
            is_spelling = bool(spellings) or filed != left.tiles.normalize(word)
            their_note = None if noted and left.note(filed) else note
            builder.add_word(filed, their_note, weight, [entry] if is_spelling else ())


def filtered(left: Ranked, right: Iterable[str], *, shared: bool) -> Contents:
    """The words of `left` that are in `right`, or those that are not."""
    wanted = bytearray([not shared]) * (len(left) + 1)  # a missing word has rank -1
    for rank in map(left._rank, checked_iterable(right)):
        wanted[rank] = shared
    builder = _builder_like(left)
    if left.columns:
        _copy_rows(left, wanted, builder)
    else:
        builder.add_all(compress(left, wanted))
    return builder.finish()


def respelled(lexicon: Ranked, tiles: TileSet) -> tuple[Contents, int]:
    """The words that `tiles` can spell, and how many they cannot.

    Spellings are filed afresh, so "niño" moves from NINO to NIÑO if the new tiles have Ñ.
    """
    builder = ContentsBuilder(tiles, keep_spelling="spellings" in lexicon.columns)
    if not lexicon.columns:
        builder.add_all(lexicon, skip_invalid=True)
        return builder.finish(), len(lexicon) - builder.added
    lost = 0
    for word, note, weight, spellings in _rows(lexicon, repeat(True)):
        before = builder.added
        for spelling in spellings:
            with suppress(WordError):
                builder.add(spelling, note, weight)
        if not spellings:
            with suppress(WordError):
                builder.add_word(word, note, weight)
        lost += builder.added == before
    return builder.finish(), lost


def _builder_like(lexicon: Ranked, *, keep_spelling: bool = False) -> ContentsBuilder:
    inferred = lexicon._contents.inferred
    return ContentsBuilder(lexicon.tiles, widen=inferred, keep_spelling=keep_spelling)


def _copy_rows(lexicon: Ranked, wanted: Iterable[int], builder: ContentsBuilder) -> None:
    for row in _rows(lexicon, wanted):
        builder.add_word(*row)


def _rows(lexicon: Ranked, wanted: Iterable[int]) -> Iterator[_Row]:
    """The words whose ranks are wanted, each with what the columns hold for it."""
    contents = lexicon._contents
    notes, weights, spellings = contents.notes, contents.weights, contents.spellings
    for rank, word in compress(enumerate(lexicon), wanted):
        yield (
            word,
            notes[rank] if notes else None,
            weights[rank] if weights else None,
            spellings[rank].split("\t") if spellings and spellings[rank] else [],
        )
