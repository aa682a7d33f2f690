"""Lists of words as a terminal shows them."""

from __future__ import annotations

from itertools import groupby

from dawg_solver.cli.streams import printable
from dawg_solver.cli.views import columns
from dawg_solver.cli.views.columns import Cells, in_columns, painter, print_block, wrapped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from dawg_solver.cli.views.answer import Answer
    from dawg_solver.lexicon import Lexicon
    from dawg_solver.tiles import TileSet


def show_answer(answer: Answer, *, labelled: bool) -> None:
    """The rack, then the words: in columns by length, unless the options put them in an order."""
    args = answer.args
    if answer.key == "rack":
        from dawg_solver.cli.views.terminal import show_rack

        show_rack(answer.lexicon.tiles, answer.lexicon.split_rack(answer.question))
    elif labelled:
        print(painter(columns.HEADING)(printable(answer.question)))
    if not answer.words:
        barren = answer.key == "rack" and not answer.lexicon.words(answer.question, limit=1)
        print(f"{answer.question} makes no word" if barren else "no words")
    elif answer.sets is not None:
        print_block(_set_lines(answer, _cells(answer)))
    elif args.sort or args.rank:
        cells = _cells(answer)
        print_block(_word_lines(answer, answer.words, cells.texts, cells.widths))
    else:
        print_block(_lines_by_length(answer, _cells(answer)))


def show_hooks(lexicon: Lexicon, word: str) -> None:
    cells = Cells([word], [painter(columns.BOLD)(word)])
    cells.surround(*hook_marks(lexicon, [word]), columns.HOOK)
    print(cells.texts[0] + ("" if word in lexicon else painter(columns.DIM)("  (not a word)")))


def _cells(answer: Answer) -> Cells:
    """Each word with all that stands beside it but its note."""
    args, lexicon = answer.args, answer.lexicon
    if args.spelled:
        cells = Cells(list(map(printable, answer.spellings())))
    else:
        cells = Cells(answer.words, _with_blanks(answer))
    if args.hooks:
        cells.surround(*hook_marks(lexicon, answer.words), columns.HOOK)
    if answer.has_scores or args.sort == "score":
        cells.surround(None, [f" {word.score:2}" for word in answer.scored()], columns.DIM)
    if args.sort == "weight":
        weights = map(lexicon.weight, answer.words)
        cells.surround(None, ["" if w is None else f" {w:.15g}" for w in weights], columns.DIM)
    if args.rank and answer.sets is None:
        ranks = answer.ranks()
        digits = len(str(ranks[-1]))
        cells.surround([f"{rank:{digits}} " for rank in ranks], None, columns.DIM)
    return cells


def _with_blanks(answer: Answer) -> list[str] | None:
    """The words with their blanks in colour and in lower case, which shows without colour too."""
    if (blank_places := answer.blank_places()) is None:
        return None
    tiles, paint = answer.lexicon.tiles, painter(columns.BLANK)
    as_blank = {tile: paint(tiles.lower(tile)) for tile in tiles.alphabet}
    split = tiles.split if _has_wide_tiles(tiles) else str
    texts = answer.words.copy()
    for number, places in enumerate(blank_places):
        if places:
            parts = list(split(texts[number]))
            for place in places:
                parts[place] = as_blank[parts[place]]
            texts[number] = "".join(parts)
    return texts


def hook_marks(lexicon: Lexicon, words: list[str]) -> tuple[list[str], list[str]]:
    """What stands before and after each word: hooks in lower case, as in players' lists.

    Commas part them if some tiles are wide.
    """
    tiles = lexicon.tiles
    comma = "," if _has_wide_tiles(tiles) else ""
    fronts, backs = zip(*map(lexicon.hooks, words), strict=True) if words else ((), ())
    shown = {hooks: comma.join(map(tiles.lower, hooks)) for hooks in {*fronts, *backs}}
    before = [f"{shown[hooks]}-" if hooks else "" for hooks in fronts]
    return before, [f"-{shown[hooks]}" if hooks else "" for hooks in backs]


def _has_wide_tiles(tiles: TileSet) -> bool:
    return any(len(tile) > 1 for tile in tiles.alphabet)


def _lines_by_length(answer: Answer, cells: Cells) -> Iterator[str]:
    tiles, words = answer.lexicon.tiles, answer.words
    lengths = list(map(len, map(tiles.split, words) if _has_wide_tiles(tiles) else words))
    longest_first = sorted(range(len(words)), key=lengths.__getitem__, reverse=True)
    for length, group in groupby(longest_first, lengths.__getitem__):
        places = list(group)
        heading = painter(columns.BOLD)(f"{length} tile{'s' * (length != 1)}")
        yield f"{heading} ({len(places):,})"
        texts = list(map(cells.texts.__getitem__, places))
        widths = list(map(cells.widths.__getitem__, places))
        alike = list(map(words.__getitem__, places)) if answer.args.notes else []
        yield from _word_lines(answer, alike, texts, widths)


def _word_lines(
    answer: Answer, words: list[str], texts: list[str], widths: list[int]
) -> Iterator[str]:
    if answer.args.notes:
        return _noted_lines(answer, words, [columns.INDENT + t for t in texts], widths, 2)
    return in_columns(texts, widths)


def _noted_lines(
    answer: Answer, words: list[str], heads: list[str], widths: list[int], indent: int
) -> Iterator[str]:
    """A word a line, and then its note, which wraps at spaces. `heads` start `indent` wide."""
    paint, room, width = painter(columns.ITALIC), columns.screen_width(), max(widths) + 2
    for word, head, size in zip(words, heads, widths, strict=True):
        if note := printable(answer.lexicon.note(word)).split():
            parts = Cells(note, list(map(paint, note)))
            padded = head + " " * (width - size)
            yield from wrapped(padded, indent + width, parts.texts, parts.widths, room, " ")
        else:
            yield head


def _set_lines(answer: Answer, cells: Cells) -> Iterator[str]:
    """Each set after its heading. Sets of anagrams are numbered, as players know them by that."""
    args, room, sets = answer.args, columns.screen_width(), answer.sets or {}
    headings = list(sets)
    heads = Cells(headings, list(map(painter(columns.BOLD), headings)))
    if args.rank or not getattr(args, "by_tile", False):
        ranks = range(args.skip + 1, args.skip + 1 + len(headings))
        digits = len(str(ranks[-1]))
        heads.surround([f"{rank:{digits}}  " for rank in ranks], None, columns.DIM)
    indent, start = max(heads.widths) + columns.GAP, 0
    for head, size, words in zip(heads.texts, heads.widths, sets.values(), strict=True):
        head += " " * (indent - size)
        part = slice(start, start := start + len(words))
        texts, widths = cells.texts[part], cells.widths[part]
        if args.notes:
            starts = [head + texts[0], *[" " * indent + text for text in texts[1:]]]
            yield from _noted_lines(answer, words, starts, widths, indent)
        else:
            yield from wrapped(head, indent, texts, widths, room)
