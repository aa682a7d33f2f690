"""Words as a terminal shows them: lists, hooks and verdicts."""

from __future__ import annotations

from itertools import groupby

from dawg_solver.cli import terminal
from dawg_solver.cli.streams import print_lines, printable
from dawg_solver.cli.terminal import Cells, in_columns, painter, wrapped
from dawg_solver.cli.views.words import WordsView, parts_of, spellings
from dawg_solver.errors import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from dawg_solver import Lexicon, ScoredWord, TileSet
    from dawg_solver.cli.views.words import Found, Sets

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class ScreenWords(WordsView):
    """The rack, then the words: in columns by length, unless the options put them in an order."""

    def show(self, question: str, found: Found) -> None:
        lexicon, (words, scored, sets) = self.lexicon, self.unpack(found)
        if self.key == "rack":
            print_lines(rack_lines(lexicon.tiles, lexicon.split_rack(question)))
        elif self.labelled:
            print(painter(terminal.HEADING)(printable(question)))
        if not words:
            barren = self.key == "rack" and not lexicon.words(question, limit=1)
            print(f"{question} makes no word" if barren else "no words")
            return
        cells = self._cells(question, words, scored)
        if sets is not None:
            print_lines(self._set_lines(sets, cells))
        elif self.sort or self.rank:
            if self.rank:
                cells.surround(_numbers(self.ranks(words, None), " "), None, terminal.DIM)
            print_lines(self._word_lines(words, cells.texts, cells.widths))
        else:
            print_lines(self._lines_by_length(words, cells))

    def _cells(self, question: str, words: list[str], scored: list[ScoredWord] | None) -> Cells:
        """Each word with its blanks, hooks, score and weight."""
        lexicon = self.lexicon
        if self.spelled:
            cells = Cells(list(map(printable, spellings(lexicon, words))))
        else:
            cells = Cells(words, self._with_blanks(question, words))
        if self.hooks:
            cells.surround(*hook_marks(lexicon, words), terminal.HOOK)
        if scored or self.sort == "score":
            scores = [f" {each.score:2}" for each in scored or self.score(question, words)]
            cells.surround(None, scores, terminal.DIM)
        if self.sort == "weight":
            weights = map(lexicon.weight, words)
            cells.surround(None, ["" if w is None else f" {w:.15g}" for w in weights], terminal.DIM)
        return cells

    def _with_blanks(self, question: str, words: list[str]) -> list[str] | None:
        """The words with their blanks in colour and in lower case, which shows without colour."""
        if (play := self.play(question)).get("rack") is None:
            return None
        tiles, paint = self.lexicon.tiles, painter(terminal.BLANK)
        as_blank = {tile: paint(tiles.lower(tile)) for tile in tiles.alphabet}
        split = tiles.split if _has_wide_tiles(tiles) else str
        texts = words.copy()
        for number, places in enumerate(self.lexicon.blank_places(words, **play)):
            if places:
                parts = list(split(texts[number]))
                for place in places:
                    parts[place] = as_blank[parts[place]]
                texts[number] = "".join(parts)
        return texts

    def _lines_by_length(self, words: list[str], cells: Cells) -> Iterator[str]:
        tiles = self.lexicon.tiles
        lengths = list(map(len, map(tiles.split, words) if _has_wide_tiles(tiles) else words))
        longest_first = sorted(range(len(words)), key=lengths.__getitem__, reverse=True)
        for length, group in groupby(longest_first, lengths.__getitem__):
            places = list(group)
            yield f"{painter(terminal.BOLD)(counted(length, 'tile'))} ({len(places):,})"
            texts = list(map(cells.texts.__getitem__, places))
            widths = list(map(cells.widths.__getitem__, places))
            alike = list(map(words.__getitem__, places)) if self.notes else []
            yield from self._word_lines(alike, texts, widths)

    def _word_lines(self, words: list[str], texts: list[str], widths: list[int]) -> Iterator[str]:
        if self.notes:
            return self._noted_lines(words, [terminal.INDENT + t for t in texts], widths, 2)
        return in_columns(texts, widths)

    def _noted_lines(
        self, words: list[str], heads: list[str], widths: list[int], indent: int
    ) -> Iterator[str]:
        """A word a line, and then its note, which wraps at spaces. `heads` start `indent` wide."""
        paint, room, width = painter(terminal.ITALIC), terminal.screen_width(), max(widths) + 2
        for word, head, size in zip(words, heads, widths, strict=True):
            if note := printable(self.lexicon.note(word)).split():
                parts = Cells(note, list(map(paint, note)))
                padded = head + " " * (width - size)
                yield from wrapped(padded, indent + width, parts.texts, parts.widths, room, " ")
            else:
                yield head

    def _set_lines(self, sets: Sets, cells: Cells) -> Iterator[str]:
        """Each set after its heading. Sets of anagrams are numbered, as players know them so."""
        headings, room = list(sets), terminal.screen_width()
        heads = Cells(headings, list(map(painter(terminal.BOLD), headings)))
        if self.rank or not self.by_tile:
            heads.surround(_numbers(self.ranks(headings, None), "  "), None, terminal.DIM)
        indent = max(heads.widths) + terminal.GAP
        for head, size, (key, part) in zip(heads.texts, heads.widths, parts_of(sets), strict=True):
            head += " " * (indent - size)
            texts, widths = cells.texts[part], cells.widths[part]
            if self.notes:
                starts = [head + texts[0], *[" " * indent + text for text in texts[1:]]]
                yield from self._noted_lines(sets[key], starts, widths, indent)
            else:
                yield from wrapped(head, indent, texts, widths, room)


def rack_lines(tiles: TileSet, pieces: Sequence[str], head: str = "") -> Iterator[str]:
    """A rack that has been split, and may hold classes, as a row of tiles with their values."""
    values = {tile: str(value).translate(_SUBSCRIPTS) for tile, value in tiles.values.items()}
    faces = [f" {piece}{'₀' if piece == '?' else values.get(piece, '')} " for piece in pieces]
    cells = Cells(faces, list(map(painter(terminal.TILE), faces)))
    return wrapped(head, len(head), cells.texts, cells.widths, gap=" ")


def show_hooks(lexicon: Lexicon, word: str) -> None:
    cells = Cells([word], [painter(terminal.BOLD)(word)])
    cells.surround(*hook_marks(lexicon, [word]), terminal.HOOK)
    print(cells.texts[0] + ("" if word in lexicon else painter(terminal.DIM)("  (not a word)")))


def show_verdict(word: str, valid: bool, note: str, guesses: Sequence[str] = ()) -> None:
    """A word, whether it is valid, and then its note, or the words that may have been meant."""
    verdict = painter(terminal.GREEN)("valid") if valid else painter(terminal.RED)("invalid")
    rest = [painter(terminal.ITALIC)(note)] if note else []
    if guesses:
        listed = " or ".join(filter(None, [", ".join(guesses[:-1]), guesses[-1]]))
        rest.append(f"did you mean {listed}?")
    print(word, verdict, *rest, sep="  ")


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


def _numbers(ranks: list[int], gap: str) -> list[str]:
    digits = len(str(ranks[-1]))
    return [f"{rank:{digits}}{gap}" for rank in ranks]


def _has_wide_tiles(tiles: TileSet) -> bool:
    return any(len(tile) > 1 for tile in tiles.alphabet)
