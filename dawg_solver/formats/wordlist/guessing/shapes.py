"""Works out which fields the lines of one of this program's listings have.

    [QUESTION] [HEADING] ([FRONT] WORD [BACK] NUMBER... [NOTE])...

A line has one word, or under a heading a set of anagrams. Nothing names the fields, so a shape is
taken only if its fields relate as they should: hooks are in order, words answer their question.
"""

from dataclasses import dataclass
from itertools import islice, product

from dawg_solver.formats.wordlist import letters
from dawg_solver.formats.wordlist.cells import (
    is_capitals,
    is_header,
    is_number,
    is_text,
    is_word,
    share,
)

Cells = list[str]
_Found = tuple[str, Cells]  # a word, and the numbers and note after it

_MAX_NUMBERS = 3
_NEARLY_ALL = 0.9
_IN_SPELLINGS = dict.fromkeys(map(ord, "'’-"))


@dataclass(frozen=True, slots=True)
class Shape:
    labelled: bool
    headed: bool
    hooks: bool
    after: int | None  # fields after each word and its hooks; None for a set of bare words

    def words(self, row: Cells) -> list[_Found] | None:
        """Return the words of a row, or None if it has another shape."""
        cells = row[self.labelled + self.headed :]
        if self.after is None:
            return _bare_set(cells)
        width = 1 + 2 * self.hooks + self.after
        if not cells or len(cells) % width or (len(cells) > width and not self.headed):
            return None
        found = []
        for start in range(0, len(cells), width):
            fields = cells[start : start + width]
            word, rest = fields[self.hooks], fields[width - self.after :]
            if not is_text(word) or not all(is_number(cell) or not cell for cell in rest[:-1]):
                return None
            if self.hooks and not all(map(letters.could_be_hooks, fields[0:3:2])):
                return None
            found.append((word, rest))
        return found


def _bare_set(cells: Cells) -> list[_Found] | None:
    """Words between spaces, or between tabs if a spelling holds a space; then shared numbers."""
    words = [cell for cell in cells if not is_number(cell)]
    numbers = cells[len(words) :]
    if not (words and all(map(is_text, words)) and all(map(is_number, numbers))):
        return None
    parts = words[0].split()
    if len(words) == 1 and all(letters.are_anagrams(parts[0], part) for part in parts[1:]):
        words = parts
    return [(word, numbers) for word in words]


# The more a shape demands, the sooner it is tried.
_SHAPES = [
    Shape(labelled, headed, hooks, after)
    for headed, hooks, labelled in product((True, False), repeat=3)
    for after in [*[None] * (headed and not hooks), *range(_MAX_NUMBERS + 2)]
]


def shape_of(rows: list[Cells]) -> Shape | None:
    """Return the shape that all the rows have, if any."""
    if not rows or all(map(is_header, filter(None, rows[0]))) & (sum(map(bool, rows[0])) > 1):
        return None
    fitting = (shape for shape in _SHAPES if _fits(shape, rows))
    shape = next(fitting, None)
    if shape and shape.hooks and shape.labelled and not shape.headed:
        # S HOT S and a note could also be a question, front hooks and the word S.
        rivals = [shape, *(other for other in fitting if other.hooks)]
        return max(rivals, key=lambda each: sum(len(row[each.labelled + 1]) for row in rows))
    return shape


def _fits(shape: Shape, rows: list[Cells]) -> bool:
    lines = []
    for row in rows:
        if (found := shape.words(row)) is None or (shape.labelled and not row[0]):
            return False
        lines.append((row, found))
    if not (shape.labelled or shape.headed or shape.hooks):
        return _is_word_first(rows)
    if shape.labelled and _starts_with_words(lines):
        return False
    if shape.labelled and not (shape.headed or shape.hooks or _is_stream(lines)):
        return False
    odd = (line for line in lines if not _is_coherent(shape, *line))
    if next(islice(odd, len(lines) // 10, None), None):
        return False
    return not shape.headed or _share_a_stem(shape, lines)


def _is_coherent(shape: Shape, row: Cells, found: list[_Found]) -> bool:
    word, rest = found[0]
    start = shape.labelled + shape.headed
    if shape.labelled and not _answers(word, row[0], rest):
        return False
    if shape.hooks and not all(c == c.upper() and letters.is_hooks(c) for c in row[start:][0:3:2]):
        return False
    if not shape.headed:
        return True
    heading = row[start - 1]
    is_heading = heading == heading.upper() and letters.could_be_hooks(heading)
    alike = all(letters.are_anagrams(word, other) for other, _ in found[1:])
    return is_heading and letters.is_alphagram(heading) and letters.holds(word, heading) and alike


def _answers(word: str, question: str, rest: Cells) -> bool:
    if not is_text(question) and set(question) - set("?._*@#/ "):
        return False
    is_rack = question == question.upper() or "/" in question
    distance = int(rest[0]) if rest[:1] in (["0"], ["1"], ["2"], ["3"]) else 0
    return (
        letters.holds(word, question)
        or (is_rack and letters.makes(question, word))
        or letters.is_near(word, question, distance)
    )


def _share_a_stem(shape: Shape, lines: list[tuple[Cells, list[_Found]]]) -> bool:
    """Whether the headings are alphagrams, or else the tiles that were added to one stem."""
    stems = [
        (
            row[0] * shape.labelled,
            letters.letters(found[0][0]) - letters.letters(row[shape.labelled]),
        )
        for row, found in lines
    ]
    firsts = dict(reversed(stems))
    return share(lambda each: _is_like(each[1], firsts[each[0]]), stems) >= _NEARLY_ALL


def _is_like(stem: letters.Letters, other: letters.Letters) -> bool:
    """Whether two stems differ at most by what two blanks stood for."""
    differing = (stem - other).total()
    return stem.total() == other.total() and differing <= min(2, stem.total() // 2)


def _starts_with_words(lines: list[tuple[Cells, list[_Found]]]) -> bool:
    """Whether what would be the answers are notes: examples, sounds or initials of a word each."""
    answers = [found[0][0].translate(_IN_SPELLINGS) for _, found in lines]
    if len(lines) > 2 and all(len(answer) == 1 for answer in answers):
        return True
    return len({row[0] for row, _ in lines}) == len(lines) and share(is_word, answers) < 0.5


def _is_stream(lines: list[tuple[Cells, list[_Found]]]) -> bool:
    """Whether the first column is more likely questions than words with a kindred word beside."""
    questions, words = ([row[place] for row, _ in lines] for place in (0, 1))
    if letters.are_alphagrams(words):
        return False
    scored = all(rest and (is_number(rest[0]) or not rest[0]) for _, ((_, rest),) in lines)
    if scored or not "".join(questions).isalpha():
        return True
    if not all(map(is_capitals, questions)):
        return all(map(letters.are_anagrams, questions, words))
    return len(set(questions)) < len(questions) or all(
        letters.are_anagrams(row[0], row[1])
        or (is_capitals(row[1]) and letters.holds(row[1], row[0]))
        for row, _ in lines
    )


def _is_word_first(rows: list[Cells]) -> bool:
    """Each word comes once, in capitals or before its score, and no header names the numbers."""
    words = [row[0] for row in rows]
    scored = len(rows[0]) > 2 and all(is_number(row[1]) for row in rows)
    headed = is_text(rows[0][-1]) and share(lambda row: is_number(row[-1]), rows[1:]) > 0.8
    as_listed = all(map(is_capitals, words)) or (scored and not any(map(_has_digit, words)))
    return as_listed and len(set(words)) == len(words) and (scored or not headed)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
