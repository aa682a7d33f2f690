"""Reads word lists into a lexicon's contents, and refuses a reading that explains too little."""

import os
import re
import string
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import replace
from importlib import import_module
from itertools import accumulate, chain, count, filterfalse, groupby, islice, repeat
from typing import TYPE_CHECKING, Any

from dawg_solver.errors import (
    DawgSolverError,
    LimitError,
    SkippedWordsWarning,
    WordError,
    WordListError,
    warn,
)
from dawg_solver.files.text import DAMAGED, TextReader
from dawg_solver.formats import has_compiled_suffix
from dawg_solver.formats.builder import ContentsBuilder, Packed
from dawg_solver.formats.contents import Contents
from dawg_solver.formats.foreign import refuse_foreign
from dawg_solver.formats.hunspell import affix_file_of, read_affix_file
from dawg_solver.formats.lexicon_names import implied_tiles
from dawg_solver.formats.wordlist import list_file, tables
from dawg_solver.formats.wordlist.cells import (
    EDITION_MARKS,
    LONG_TILES,
    PADDING,
    Exact,
    NumberReader,
    is_ambiguous,
    places,
    share,
    shortened,
    split_mark,
    trimmed,
    unbracketed,
)
from dawg_solver.formats.wordlist.list_file import (
    AmbiguousList,
    Batch,
    Entry,
    Items,
    ListFile,
    ListOptions,
)
from dawg_solver.formats.wordlist.splitters import ALL_COLUMNS, PLAIN
from dawg_solver.formats.wordlist.summary import BuildSummary, Skip, Tally
from dawg_solver.tiles import TileSet
from dawg_solver.tiles.inference import MAX_WORD

if TYPE_CHECKING:
    from dawg_solver.files.text import Source
    from dawg_solver.formats.key_builder import KeysBuilder

# The module that has `is_NAME` and `read_NAME` for each, which is imported on first use. The first
# to recognize a file reads it, so the surest signs come first. What is left is plain, or a table.
_RECOGNIZED = {
    **dict.fromkeys(["hunspell", "scrabble3d", "combined"], "dictionaries"),
    **dict.fromkeys(["listing", "diff"], "game_lists"),
    **dict.fromkeys(["source", "json"], "json_and_code"),
    **dict.fromkeys(["zyzzyva", "hooks"], "game_lists"),
    **dict.fromkeys(["lemmas", "tagged"], "dictionaries"),
}
FORMATS = (*_RECOGNIZED, "plain", "table")
_DOCUMENTS = {r"<(?:\?xml|!doctype|html)": "HTML or XML", "%PDF-": "PDF", r"\{\\rtf": "RTF"}

_NAME_SIGNS = "+$*!"  # edition marks that also end names
_KEY_SIGNS = r"[\d#+&/_]"
_KEYS_HINT = "a KeySet (`dawg-solver build --exact`) keeps entries with digits and signs"
_ENTRIES_A_BATCH = 1024
_MAX_CHARACTERS = 4096  # no word of MAX_WORD tiles comes near
_CHARACTERS_TRIED = 50_000
_MEAN_LENGTH = 18  # beyond which the words are sentences run together


def read_word_lists(
    sources: "Iterable[Source]", options: ListOptions
) -> tuple[Contents, BuildSummary]:
    """Return the words of some paths or binary streams, and the account of every line."""
    sources = list(sources)
    if options.tiles is None and len(implied := set(map(implied_tiles, sources))) == 1:
        options = replace(options, tiles=TileSet.load(name) if (name := implied.pop()) else None)
    reader = _reader_after(sources, options)
    assert isinstance(reader.builder, ContentsBuilder)
    contents = reader.builder.finish()
    letters = contents.tiles.alphabet if options.tiles is None else ()
    unscored = tuple(letter for letter in letters if letter not in string.ascii_uppercase)
    return contents, replace(reader.summary(len(contents.graph)), unscored_letters=unscored)


def read_key_lists(
    sources: "Iterable[Source]", options: ListOptions
) -> tuple[Packed, BuildSummary]:
    """As `read_word_lists`, with options that are `exact`."""
    reader = _reader_after(sources, options)
    assert not isinstance(reader.builder, ContentsBuilder)
    graph, sections = reader.builder.finish()
    return (graph, sections), reader.summary(int.from_bytes(graph[:4], "little"))


def _reader_after(sources: "Iterable[Source]", options: ListOptions) -> "ListReader":
    excluded, doubts = _read_exclusions(options)
    reader = ListReader(options, excluded)
    reader.guesses += doubts
    reader.read(sources)
    if not reader.builder.added:
        misread = [tally.file for tally in reader.tallies if tally.misread]
        names = ", ".join(tally.file.name for tally in reader.tallies) or "zero files"
        skips = [f"skipped {skip}" for skip in reader.summary(0).skips]
        advice = _advice(misread[0]) if misread else []
        raise WordListError("; ".join([f"no words in {names}", *skips, *advice, *reader.hint]))
    reader.guesses += reader.hint
    return reader


def load_word_list(path: str, options: ListOptions) -> tuple[Contents, BuildSummary]:
    """Read a list for a caller that has few of the options, and say where the others are."""

    def located(message: str) -> str:
        where = " (for such an option, compile the list with `dawg-solver build` or `from_file`)"
        return message + where * bool(re.search("`[a-z_]+=", message))

    try:
        contents, summary = read_word_lists([path], options)
    except DawgSolverError as error:
        error.args = (located(str(error)), *error.args[1:])
        raise
    if warning := summary.warning():
        warn(located(warning), SkippedWordsWarning)
    return contents, summary


def words_in_order(
    sources: "Iterable[Source]", *, most: int | None = None, **options: Any
) -> tuple[list[str], BuildSummary]:
    """Return the words of some lists or listings, each once, in the order in which they come.

    An empty file gives no words, and no error. Reading stops with an error past `most` entries.
    """
    reader = ListReader(ListOptions(**options), record=True, most=most)
    reader.read(sources)
    words = list(dict.fromkeys(reader.words))
    return words, reader.summary(len(words))


def _read_exclusions(options: ListOptions) -> tuple[Set[str], list[str]]:
    """Return the words to leave out, and remarks on whatever was doubtful in reading them."""
    if not (exclude := options.exclude):
        return frozenset(), []
    items = [exclude] if isinstance(exclude, str | os.PathLike) else list(exclude)
    words = [] if isinstance(exclude, str) else [item for item in items if isinstance(item, str)]
    spelling = ("exact", "tiles", "letters_only", "strip_accents", "keep_spelling")
    reader = ListReader(
        ListOptions(**{key: getattr(options, key) for key in spelling}), record=True
    )
    code_page = None if "utf" in str(options.encoding).lower() else options.encoding
    reader.read([item for item in items if item is exclude or not isinstance(item, str)], code_page)
    unread = [
        f"could not exclude {s}" for s in reader.summary(0).skips if s.reason != "no such tile"
    ]
    return {*map(reader.builder.normalize, words), *reader.words}, reader.guesses + unread


def _builder(options: ListOptions, excluded: Set[str]) -> "ContentsBuilder | KeysBuilder":
    filters: dict[str, Any] = {
        "min_length": options.min_length or 1,
        "max_length": options.max_length,
        "skip_capitalized": options.skip_capitalized,
        "min_weight": options.min_weight,
        "keep_weights": options.stores_weights,
        "excluded": excluded,
    }
    if options.exact:
        from dawg_solver.formats.key_builder import KeysBuilder

        return KeysBuilder(**filters)
    return ContentsBuilder(
        options.tiles,
        keep_spelling=options.keep_spelling,
        letters_only=options.letters_only,
        strip_accents=options.strip_accents,
        **filters,
    )


class ListReader:
    """Hands the entries of lists to a builder, and keeps count of what is turned away and why."""

    def __init__(
        self,
        options: ListOptions,
        excluded: Set[str] = frozenset(),
        *,
        record: bool = False,
        most: int | None = None,
    ) -> None:
        if options.format not in (None, *FORMATS):
            known = ", ".join(sorted(FORMATS))
            raise WordListError(f"unknown format {options.format!r}; choose among {known}")
        if options.names_columns and options.format not in (None, "json", "plain", "table"):
            raise WordListError(f"the format {options.format} has no columns to choose from")
        self.options, self._record, self._most = options, record, most
        self.builder = _builder(options, excluded)
        self.hint: list[str] = []  # given once an entry is skipped that a key set would hold
        self.words: list[str] = []  # those taken, in order, if they are recorded
        self.tallies: list[Tally] = []  # one for each file
        self.guesses: list[str] = []
        self._first_skips: dict[str, Skip] = {}
        self._counts: Counter[str] = Counter()  # of the skips, by reason
        long_tiles = [t for t in options.tiles.alphabet if t[1:]] if options.tiles else []
        self._long_tiles = "|".join(map(re.escape, long_tiles)) or LONG_TILES

    def summary(self, words: int) -> BuildSummary:
        tallies, counts = self.tallies, self._counts.most_common()
        return BuildSummary(
            words=words,
            lines=sum(tally.file.lines for tally in tallies),
            duplicates=sum(tally.taken for tally in tallies) - words,
            ignored=sum(max(0, tally.file.lines - tally.lines) for tally in tallies),
            skips=tuple(replace(self._first_skips[reason], count=n) for reason, n in counts),
            dropped_notes=0 if self.options.keep_notes else sum(tally.noted for tally in tallies),
            unscored_letters=(),
            encodings=tuple(tally.encoding for tally in tallies),
            guesses=tuple(self.guesses),
            formats=tuple(tally.format for tally in tallies),
            weighted=sum(tally.weighted for tally in tallies),
            weight_columns=tuple(tally.file.weight_column for tally in tallies),
        )

    def read(self, sources: "Iterable[Source]", code_page: str | None = None) -> None:
        """Take some files. `code_page` is that of those which are not in Unicode."""
        sources = list(sources)
        # A missing file fails here, before any work is done.
        sizes = [os.stat(each).st_size for each in sources if isinstance(each, str | os.PathLike)]
        total, done = sum(sizes) if len(sizes) == len(sources) and all(sizes) else None, 0

        def report(share: float) -> None:
            if self.options.progress:
                self.options.progress(done + int(share * text.position), total)

        for source in sources:
            encoding = self.options.encoding
            if isinstance(source, str | os.PathLike):
                refuse_foreign(source)
                affix_file = affix_file_of(os.fsdecode(source))
                if affix_file and self.options.format in (None, "hunspell"):
                    encoding = encoding or read_affix_file(affix_file)[1]
            with _ListText(source, encoding=encoding, code_page=code_page) as text:
                self._read_text(text, report)
            done += text.position

    def _read_text(self, text: TextReader, report: Callable[[float], None]) -> None:
        name, options = text.name, self.options
        if has_compiled_suffix(name):
            raise WordListError(
                f"{name} is named as a compiled lexicon, not a word list; "
                "`dawg-solver export` turns a lexicon into a list"
            )
        file = ListFile(name, text.batches(), options, report)
        try:
            tally = self.take(file)
        except AmbiguousList as doubt:
            hint = [_KEYS_HINT] * (share(re.compile(_KEY_SIGNS).search, file.texts) > 0.2)
            raise _refusal(str(doubt), _advice(file), [] if options.exact else hint) from None
        tally.encoding = text.encoding
        if text.assumed:
            if len(tally.garbled) > 1:
                raise WordListError(
                    f"{name} is not UTF-8, and {text.encoding} gives words such as "
                    f"{tally.garbled[0]!r}; name its encoding with `encoding=`"
                )
            assumed = text.encoding.replace("cp1252", "cp1252, the Windows form of Latin-1")
            self.guesses.append(
                f"{name} is not UTF-8: assumed {assumed} (`encoding=` names another)"
            )
        is_sure = (
            options.format or options.column is not None or tally.format in ("json", "hunspell")
        )
        if not (is_sure or options.exact) and (fault := tally.fault()):
            anyway = [f'`format="{tally.format}"` reads it so all the same'] * bool(tally.taken)
            raise _refusal(
                f"{name} does not read well as {tally.format}: {fault}",
                _advice(file) + anyway,
                self.hint,
            )
        if isinstance(self.builder, ContentsBuilder):
            file.remarks.append(self.builder.check_dotless(name))
        if remarks := list(filter(None, file.remarks)):
            self.guesses.append(f"{name}: {'; '.join(remarks)}")

    def take(self, file: ListFile) -> Tally:
        """Take or skip all that one file holds."""
        format, items = _items_of(file)
        tally, numbers = Tally(file, format), NumberReader(self.options.decimal_sign)
        self.tallies.append(tally)
        self.builder.next_list()
        batches: Iterable[Batch] = _in_batches(items)
        ranks: Iterator[int] = iter(())
        if self.options.weight_by_line:
            batches = list(batches)
            ranks = count(sum(len(batch.texts) for batch in batches), -1)
            file.weight_column = "the order of the lines"
        waiting: list[Batch] = []  # from an ambiguous weight on, until the column settles it
        for batch in chain(batches, [None]):
            if batch is not None:
                waiting.append(batch)
                unsettled = self.options.reads_weights and numbers.observe(batch.weights)
                if unsettled or (waiting[1:] and not numbers.sign):
                    continue
            for ready in waiting:
                self._take_batch(ready, tally, numbers, list(islice(ranks, len(ready.texts))))
            waiting.clear()
        if numbers.contradicted:
            raise WordListError(
                f"{file.name} has weights with a decimal point and others with a decimal comma, "
                "so those such as 25.000 are ambiguous; write them all one way"
            )
        if not (tally.weighted or self.options.min_weight is not None):
            file.weight_column = ""
        return tally

    def _take_batch(
        self, batch: Batch, tally: Tally, numbers: NumberReader, ranks: list[Any]
    ) -> None:
        options, builder, texts, weights = self.options, self.builder, batch.texts, ranks
        if options.reads_weights and batch.weights:
            weights, faulty = numbers.values(batch.weights)
            for place in faulty:
                texts[place] = ""
        notes = trimmed(batch.notes)
        if not (tally.file.is_bare or options.keep_spelling or options.exact):
            texts, notes = _without_marks(texts, notes)
        tidied: dict[int, tuple[str, str]] = {}  # of each odd entry: its word, if taken, and note
        skips: list[tuple[int, str, str, int]] = []  # place, text, reason and count
        ignored = 0

        def attend(place: int) -> None:
            nonlocal ignored
            tidied[place] = "", ""
            if (entry := batch.entry_at(place)) is None:
                ignored += 1
                return
            weight = ranks[place] if ranks else self._weight(entry, tally.file, numbers)
            word, note, reason = self._add(entry, weight, tally.file)
            if reason:
                skips.append((place, (entry.text or note).strip(PADDING), reason, 1))
            else:
                tidied[place] = word, note

        added, weighted = builder.added, builder.weighted
        kept: list[Any] = list(map(" ".join, map(str.split, notes))) if options.keep_notes else []
        left = builder.add_batch(texts, attend, notes=kept or None, weights=weights or None)
        if self._most is not None and builder.added > self._most:
            raise LimitError(f"a list may hold at most {self._most:,} words")
        skips += [(at[0], batch.texts[at[0]], reason, len(at)) for reason, at in left.items() if at]
        passed = set(chain(*left.values(), (at for at in tidied if not tidied[at][0])))
        first_taken = 0 if tally.taken else next(filterfalse(passed.__contains__, count()))
        for place, text, reason, number in sorted(skips):
            line = batch.lines[place]
            tally.skip(line, text, reason, number, on_top=place < first_taken)
            self._counts[reason] += number
            if reason not in self._first_skips:
                self._skip_first(tally.file.name, line, shortened(text), reason)
        tally.take(batch.lines, ignored, builder.added - added, builder.weighted - weighted)
        if self._record or any(notes) or any(note for _, note in tidied.values()):
            words, notes = texts.copy(), notes or [""] * len(texts)
            for place, pair in tidied.items():
                words[place], notes[place] = pair
            taken = list(filterfalse(passed.__contains__, range(len(words)))) if passed else None
            if taken is not None:
                words, notes = (list(map(each.__getitem__, taken)) for each in (words, notes))
            tally.watch(words, notes)
            self.words += map(builder.normalize, words if self._record else ())

    def _weight(self, entry: Entry, file: ListFile, numbers: NumberReader) -> float | None:
        cell = entry.weight.strip(PADDING)
        if entry.fault or not (cell and self.options.reads_weights):
            return None
        numbers.observe([entry.weight])
        if (weight := numbers.value(entry.weight)) is not None:
            return weight
        fault = "is no number; mend it, or leave its cell empty"
        if is_ambiguous(cell):
            sign, other = (".", ",") if "." in cell else (",", ".")
            fault = (
                f'could mean two numbers; give `decimal_sign="{sign}"` if it has three decimals, '
                f'or `decimal_sign="{other}"` if it is {cell.replace(sign, "")}'
            )
        elif not self.options.stores_weights:
            return None
        raise WordListError(
            f"{file.name}, line {entry.line}: the weight {shortened(cell)!r} {fault}"
        )

    def _add(self, entry: Entry, weight: float | None, file: ListFile) -> tuple[str, str, str]:
        """Tidy an entry and add it. Return its word, its note, and the reason if it is skipped."""
        options, text = self.options, entry.text.strip(PADDING)
        if not (is_exact := options.exact or isinstance(entry.text, Exact)):
            text = unbracketed(text.replace("\N{SOFT HYPHEN}", ""), self._long_tiles)
        word, mark = (text, "") if options.exact else split_mark(text)
        if mark and options.keep_spelling:
            editions = file.in_capitals or "".join(file.marks).strip(_NAME_SIGNS)
            if is_exact or mark[-1] == "!" or not (editions or mark.strip(_NAME_SIGNS)):
                mark = ""  # it belongs to a name, and stays in the spelling
        note = " ".join(f"{mark} {entry.note}".split())
        reason = entry.fault or ("undecodable" if DAMAGED in word else "" if word else "no word")
        try:
            kept = (note or None) if options.keep_notes else None
            if not isinstance(self.builder, ContentsBuilder):
                return word, note, reason or self.builder.add(word, kept, weight)
            reason = reason or ("too long" if len(word) > _MAX_CHARACTERS else "")
            reason = reason or self.builder.add(word, kept, weight, text.removesuffix(mark))
        except WordError as error:
            if options.exact:
                return word, note, "over the limit on a key's size"
            several = not options.phrases and len(word.split(maxsplit=1)) > 1
            reason = "several words" if several else error.reason.replace("empty", "not letters")
            if reason != "too long" and re.search(_KEY_SIGNS, word):
                self.hint = [_KEYS_HINT]
        if reason == "too long" and (options.max_length or MAX_WORD) >= MAX_WORD:
            reason = f"over {MAX_WORD} tiles"  # the limit, which no option asked for
        return word, note, reason

    def _skip_first(self, name: str, line: int, text: str, reason: str) -> None:
        if self.options.strict:
            raise WordListError(
                f"{name}, line {line}: {text!r} would be skipped ({reason}); "
                "mend the line, or leave out `strict=True`"
            )
        skip = Skip(reason=reason, count=1, example=text, source=name, line=line)
        self._first_skips[reason] = skip


class _ListText(TextReader):
    """JSON may well stand on one line, and has a limit of its own."""

    def pieces(self) -> Iterator[str]:
        is_json, size = False, 0
        for piece in super().pieces():
            if not size and list_file.starts_as_json(piece.split("\n", 100)):
                is_json, self.line_limit = True, 2 * list_file.MAX_WHOLE
            if (size := size + len(piece)) > list_file.MAX_WHOLE + 1 and is_json:
                raise list_file.too_long(self.name, "JSON")
            yield piece


def _items_of(file: ListFile) -> tuple[str, Items]:
    """Return the format that was asked for, or the one that the file shows, and its entries."""
    options, name = file.options, file.options.format

    def function(verb: str, name: str) -> Any:
        return getattr(import_module(f"{__package__}.{_RECOGNIZED[name]}"), f"{verb}_{name}")

    if not name and file.texts:
        for signature, kind in _DOCUMENTS.items():
            tagged = (
                "XML" in kind and share(re.compile(r"<\w.*(?:</\w+|/)>$").match, file.texts) > 0.5
            )
            if tagged or re.match(signature, file.texts[0], re.IGNORECASE):
                raise WordListError(
                    f"{file.name} is {kind}, not a text file of words; save them as plain text"
                )
        names = ("hunspell", "zyzzyva") if file.is_bare else _RECOGNIZED
        names = ("hunspell", "json") if options.names_columns else names
        tried = ["hunspell"] * bool(file.affix_file) + ["json"] if options.exact else names
        name = next((name for name in tried if function("is", name)(file)), None)
    if name in _RECOGNIZED:
        return name, function("read", name)(file)
    if options.exact:
        from dawg_solver.formats.wordlist.key_lists import read_keys

        return read_keys(file)
    try:
        layout = tables.guess_layout(file)
    except AmbiguousList:
        if name != "plain":
            raise
        layout = tables.TableLayout()
    if name == "table" or (layout.splitter is not PLAIN and not name):
        return "table", tables.read_table(file, layout)
    if options.weight_column is not None:
        raise WordListError(f"{file.name} has no column {options.weight_column!r}, only words")
    return "plain", tables.read_plain(
        file, layout if layout.splitter is PLAIN else tables.TableLayout()
    )


def _in_batches(items: Iterator[Any]) -> Iterator[Batch]:
    for kind, group in groupby(items, type):
        if kind is Batch:
            yield from group
        else:
            while entries := list(islice(group, _ENTRIES_A_BATCH)):
                yield Batch.of_entries(entries)


def _without_marks(texts: list[str], notes: list[str]) -> tuple[list[str], list[str]]:
    """Move edition marks from the texts to their notes, as `split_mark` does for one."""
    if not any(map("".join(texts).__contains__, EDITION_MARKS)):
        return texts, notes
    words = list(map(str.rstrip, texts, repeat(EDITION_MARKS)))
    for place in places((1).__eq__, map(len, words)):
        words[place] = texts[place]
    marks = map(str.removeprefix, texts, words)
    return words, trimmed(map(" ".join, zip(marks, notes or repeat(""), strict=False)))


def trial(file: ListFile, **changes: Any) -> list[str]:
    """Return the words that the sample gives with other options, if it reads well with them."""
    options = replace(file.options, strict=False, progress=None, **changes)
    try:
        reader = ListReader(options, record=True)
        return reader.words if reader.take(file.excerpt(options)).is_clean else []
    except DawgSolverError:
        return []


def _advice(file: ListFile) -> list[str]:
    """Return each option that reads the first lines well, with the first words that it gives."""
    lines = file.sample[: bisect(list(accumulate(map(len, file.sample))), _CHARACTERS_TRIED) + 1]
    file = ListFile(file.name, [lines], file.options)
    if trial(file):
        return []  # the trouble lies further on
    changes: list[tuple[str, object]] = [] if file.options.exact else [("letters_only", True)]
    changes += [("column", column) for column in (*range(1, 9), ALL_COLUMNS)]
    changes += [("format", name) for name in ("plain", "tagged", "hooks")]
    found: dict[tuple[str, ...], str] = {}
    for option, value in changes:
        words = trial(file, **{option: value})
        if words and sum(map(len, words)) <= _MEAN_LENGTH * len(words):
            first = ", ".join(map(shortened, list(dict.fromkeys(words))[:2]))
            found.setdefault(tuple(words), f"`{option}={value!r}` gives {first}")
    return list(found.values())[:4]


def _refusal(cause: str, advice: list[str], hint: list[str]) -> WordListError:
    return WordListError("; ".join([cause, *(advice or ["save the words one to a line"]), *hint]))
