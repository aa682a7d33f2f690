"""One word a line, though the odd line may have a remark or a score."""

from collections.abc import Iterator

from dawg_solver.formats.wordlist.cells import PADDING, is_entry, is_weight, is_word, split_mark
from dawg_solver.formats.wordlist.file import Doubt, Entry, Item, ListFile, Run
from dawg_solver.formats.wordlist.guessing.layout import Layout, guess_layout
from dawg_solver.formats.wordlist.splitters import PLAIN


def recognizes(file: ListFile) -> bool:
    return _layout(file) is not None


def read(file: ListFile) -> Iterator[Item]:
    layout = _layout(file) or Layout()
    file.remarks += filter(None, [layout.guess])
    weights_apart = file.request.weights_apart
    # A colon ends a heading, but is one more mark in a list that marks its words, as 12dicts do.
    marked = len({split_mark(text)[1] for text in file.texts if is_word(text)} - {""}) > 1

    def entry_of(number: int, line: str) -> Entry | None:
        text = line.strip(PADDING)
        if not is_entry(text) or number == layout.header_line or not text.strip(",;"):
            return None
        if number in layout.title_lines:
            return Entry(number, text, fault="title")
        if text.isalpha():
            return Entry(number, text)
        if marked and text.endswith(":") and is_word(text[:-1]):
            return Entry(number, text[:-1], ":")
        word, *rest = PLAIN.split(text)
        note = "".join(rest)
        weight = note if is_weight(note) else ""
        return Entry(number, word, "" if weight and weights_apart else note, weight)

    for first, batch in file.batches():
        above = max(0, layout.header_line - first + 1)  # a header must not pass for a bare word
        yield from filter(None, map(entry_of, range(first, first + above), batch))
        yield Run(first + above, batch[above:] if above else batch, entry_of)


def _layout(file: ListFile) -> Layout | None:
    try:
        layout = guess_layout(file) if file.texts else Layout()
    except Doubt:
        return None
    return layout if layout.splitter is PLAIN else None
