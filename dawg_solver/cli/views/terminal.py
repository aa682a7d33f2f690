"""Racks and words as a terminal shows them. Imported only then, since rich is slow to load."""

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from functools import cache

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from dawg_solver._core.search.searcher import ScoredWord
from dawg_solver.cli.answers import Answer
from dawg_solver.cli.views.listing import one_line
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import TileSet

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_TILE = "bold black on wheat1"
_BLANK = "bold magenta"
_HOOK = "cyan"
_GAP = 3


@cache
def console() -> Console:
    """Standard output. Users' text stays text: no markup, emoji or highlighting."""
    return Console(markup=False, emoji=False, highlight=False)


def rack_text(tiles: TileSet, rack: str | Sequence[str]) -> Text:
    """A rack as a row of tiles, each with its value."""
    values = tiles.values
    faces = [tile + str(values.get(tile, 0)).translate(_SUBSCRIPTS) for tile in tiles.split(rack)]
    return Text(" ").join(Text(f" {face} ", _TILE) for face in faces)


def word_text(tiles: TileSet, word: ScoredWord, board: Sequence[int] = ()) -> Text:
    """A word with its blanks in colour and in lower case, which shows without colour too."""
    if not word.blanks:
        return Text(word.word)
    blanks, parts = Counter(word.blanks), []
    for place, tile in reversed(list(enumerate(tiles.split(word.word)))):  # real tiles go first
        is_blank = blanks[tile] > 0 and place not in board
        parts.append((tiles.lower(tile), _BLANK) if is_blank else (tile, ""))
        blanks[tile] -= is_blank
    return Text.assemble(*reversed(parts))


def hooked_text(lexicon: Lexicon, word: str, middle: Text) -> Text:
    """A word's text between its hooks, which are in lower case as in players' lists."""
    tiles = lexicon.tiles
    front, back = (tiles.lower(tiles.join(hooks)) for hooks in lexicon.hooks(word))
    return Text.assemble((front and f"{front}-", _HOOK), middle, (back and f"-{back}", _HOOK))


def show_question(question: str) -> None:
    """A heading for one answer among several."""
    console().print(Text(one_line(question), "bold underline"))


def show_answer(
    answer: Answer, lexicon: Lexicon, args: Namespace, scores: bool, had_words: bool
) -> None:
    """The rack, then the words: in columns by length, unless the options put them in an order."""
    tiles = lexicon.tiles
    if answer.key == "rack":
        console().print(rack_text(tiles, answer.question))
    if not answer.words:
        barren = answer.key == "rack" and not had_words
        console().print(f"{answer.question} makes no word" if barren else "no words")
        return
    cells = [_cell(lexicon, answer, word, args, scores) for word in answer.scored(lexicon)]
    if args.alphagrams:
        sets = [(tiles.alphagram(first), alike) for first, alike in answer.in_sets(cells)]
        _show_sets(sets, args.skip + 1)
    elif args.sort:
        _show_columns(cells, one_column=args.notes)
    else:
        _show_by_length([len(tiles.split(word)) for word in answer.words], cells, args.notes)


def _cell(
    lexicon: Lexicon, answer: Answer, word: ScoredWord, args: Namespace, scores: bool
) -> Text:
    cell = word_text(lexicon.tiles, word, answer.board_places(word.word))
    if args.hooks:
        cell = hooked_text(lexicon, word.word, cell)
    if scores or args.sort == "score":
        cell.append(f" {word.score:2}", "dim")
    if args.notes:
        cell.append(f"  {one_line(lexicon.note(word.word))}", "italic")
    return cell


def _show_by_length(lengths: list[int], cells: list[Text], one_column: bool) -> None:
    by_length: dict[int, list[Text]] = {}
    for length, cell in zip(lengths, cells, strict=True):
        by_length.setdefault(length, []).append(cell)
    for length, alike in sorted(by_length.items(), reverse=True):
        plural = "s" * (length != 1)
        console().print(Text.assemble((f"{length} tile{plural}", "bold"), f" ({len(alike):,})"))
        _show_columns(alike, one_column=one_column)


def _show_sets(sets: list[tuple[str, list[Text]]], first_rank: int) -> None:
    digits = len(str(first_rank + len(sets) - 1))
    width = max(cell_len(alphagram) for alphagram, _ in sets) + _GAP
    for rank, (alphagram, cells) in enumerate(sets, first_rank):
        row = Text.assemble((f"{rank:{digits}}  ", "dim"), (alphagram, "bold"))
        row.append(" " * (width - cell_len(alphagram))).append_text(Text("  ").join(cells))
        console().print(row, soft_wrap=True)


def _show_columns(cells: list[Text], *, one_column: bool) -> None:
    width = max(cell_len(cell.plain) for cell in cells) + _GAP
    across = 1 if one_column else max(1, (console().width - 2 + _GAP) // width)
    for start in range(0, len(cells), across):
        row = Text("  ")
        for cell in cells[start : start + across]:
            row.append_text(cell).append(" " * (width - cell_len(cell.plain)))
        row.rstrip()
        console().print(row, soft_wrap=True)


def show_verdict(word: str, valid: bool, note: str) -> None:
    verdict = ("valid", "green") if valid else ("invalid", "red")
    console().print(Text.assemble(word, "  ", verdict, (f"  {note}" if note else "", "italic")))


def show_hooks(lexicon: Lexicon, word: str) -> None:
    text = hooked_text(lexicon, word, Text(word, "bold"))
    console().print(text.append("" if word in lexicon else "  (not a word)", "dim"))
