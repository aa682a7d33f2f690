"""Lists that are parsed whole: JSON, and arrays or long strings of words in a program's source."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from dawg_solver.errors import WordListError
from dawg_solver.files.text import DAMAGED
from dawg_solver.formats.wordlist.cells import WORD_HEADERS, Exact, is_header, is_text, share
from dawg_solver.formats.wordlist.list_file import (
    SAMPLED_ENTRIES,
    Entry,
    Items,
    ListFile,
    starts_as_json,
)
from dawg_solver.formats.wordlist.splitters import ALL_COLUMNS, Row
from dawg_solver.formats.wordlist.tables import choose_columns, find_header, read_table

_MAX_KEYS = 256
_MAX_WRAPPER_KEYS = 16
_WRAPPER_KEYS = ("words", "wordlist", "entries", "dictionary", "data")
_VALIDITY = re.compile(r"(?i)|(is_?)?(valid|word|allowed|accepted|enabled|legal|playable|ok)")
_ROWS_A_BLOCK = 4096

_OPENS_LIST = re.compile(
    r"""(?:[\w$@][\w\s.$@:<>\[\]*&,'()]{0,120}?(?:=|<-)|return|export\sdefault)
        [\w\s.<>\[\]!:&(]{0,60}?
        (?: [\[({]\s*(?:$|["'`]|//|\#|/\*) | `|\"{3}|'{3} | %w[\[({] | qw\s?[\[({]
          | ["'].*(?:\.split\(|.{1500}) )
      | \[\s*' | [\w$@][^"'`\t,]{0,160}?[\[({]\s*(["'])\w+\1,\s*(?:["']|$)
      | [\w$]+\s*=\s*<<[<~-]?["']?[A-Z] | \w+=\(\s*(?:\w+\s+){3} | INSERT\sINTO\s""",
    re.VERBOSE,
)
_PREAMBLE = re.compile(
    r"""(?:import|from|package|using|use|require|library|namespace|module|def|func|function|class
        |public|private|static|object)\b.*[ (.]|<\?php|/?\*|--|["']|[{}()\[]""",
    re.VERBOSE,
)
_SUFFIXES = re.compile(
    r"\.(?:[cm]?[jt]sx?|py|r|rb|java|kt|go|rs|[ch](?:pp)?|cs|php|swift|lua|pl|hs|lisp|sql)$"
)
_OPENS_STRING = re.compile(r"""(?:=|<-)\s*\w{0,2}[(\[{]?\s*["'`]|\(["']\w+["'][ ,)]""")
_PROSE = re.compile(r'^(?:/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z))', re.DOTALL | re.MULTILINE)
_HAS_STRINGS = re.compile(r"""["'`]|%w|\bqw\b|<<|=\(""")
_QUOTED_ONLY = re.compile(r"(?:'[^']*',? ?)+")
_TOKEN = re.compile(
    r"""(?P<comment> (?://|\#|--\s)[^\n]* | /\*.*?(?:\*/|\Z) )
      | (?P<long> \"{3}.*?(?:\"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | `[^`]*` )
      | (?P<here> <<[<~-]?["']?(?P<tag>[A-Z]\w*+)[^\n]*+ (?P<body>.*?) (?:\n[ \t]*+(?P=tag)\b|\Z) )
      | (?P<words> (?:(?:%w|\bqw\s?)[\[({] | \b\w++=\((?=[\w\s]*+\))) (?P<bare>[^\])}]*) [\])}]? )
      | (?P<string> "(?:[^"\\\n]|\\.)*+"? | (?<![&<])'(?:[^'\\\n]|\\.)*+'? )
      | (?P<open> [\[({] ) | (?P<close> [\])}] ) | (?P<name> [^\s,"'`\[\](){}\#/%]+ | [^\s,] )""",
    re.VERBOSE | re.DOTALL,
)
_SPLIT = re.compile(r"\s*(?:\.(?:trim|strip|upper|lower|to\w+Case)\(\)\s*)*\.(?:split|lines)", re.I)
_ESCAPE = re.compile(r"\\(u[\dA-Fa-f]{4}|x[\dA-Fa-f]{2}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t", "\n": ""}
_WORD = re.compile(r"[^\s,;|]+")
_LINE = re.compile(r"[^\n,;|]+")
_MAKES_LIST = re.compile(r"(?:^|\W)c$|list|array|set|seq|of$|vec|tuple|[^\w]$|^return$", re.I)


def is_json(file: ListFile) -> bool:
    return starts_as_json(file.texts[:3])


def read_json(file: ListFile) -> Items:
    """An array, an object whose keys are the words, or one value a line. Items count as lines."""
    items = _json_items(file)
    file.lines = len(items)
    objects = (item for item in items if type(item) is dict)
    keys = list(dict.fromkeys(key for item in objects for key in item))[:_MAX_KEYS]
    table, header = _rows(items[:SAMPLED_ENTRIES], keys), []
    faults = {n: "invalid" for n, item in enumerate(items, 1) if _is_marked_false(item)}
    if not keys and file.options.column != ALL_COLUMNS and find_header(table) == 0:
        header, faults[1] = table.pop(0), ""
        file.remarks.append("took the first row for a header")
    layout = replace(choose_columns(file, table, keys or header), header=header, faults=faults)
    starts = range(0, len(items), _ROWS_A_BLOCK)
    some = ((at + 1, _rows(items[at : at + _ROWS_A_BLOCK], keys)) for at in starts)
    return read_table(file, layout, ((range(at, at + len(rows)), rows) for at, rows in some))


def _json_items(file: ListFile) -> list[Any]:
    """Return the words, or a table's rows. An object may wrap them, or have them as its keys."""
    try:
        values = list(_values(file.whole("JSON", comments=False)))
    except json.JSONDecodeError as error:
        raise WordListError(
            f"{file.name}, line {error.lineno}, column {error.colno}: broken JSON ({error.msg}); "
            "mend it, or "
            + ('give `format="plain"`' if file.options.exact else "save one word a line")
        ) from None
    except RecursionError:
        raise WordListError(f"{file.name} is nested too deeply to be a word list") from None
    # This program answers each question with {"rack": ..., "words": [...]}, or with an error.
    objects = [value for value in values if type(value) is dict]
    answers = [value["words"] for value in objects if type(value.get("words")) is list]
    failures = sum("error" in value and "words" not in value for value in objects)
    if answers and len(answers) + failures == len(values):
        return [word for words in answers for word in words]
    if len(values) != 1:
        return values
    document, key = values[0], None
    while type(document) is dict and not _is_record(document):
        if (inner := _wrapper_key(document, file.name)) is None:
            break
        document, key = document[inner], inner
    if key is not None and not (type(document) is list and key.lower() in WORD_HEADERS):
        file.remarks.append(f"took the words from under the key {key!r}")
    if type(document) is dict and not _is_record(document):
        if file.options.reads_weights and all(type(each) is dict for each in document.values()):
            return [fields | {"word": word} for word, fields in document.items()]
        return [{"word": word, "": value} for word, value in document.items()]
    return document if type(document) is list else [document]


def _values(text: str) -> Iterator[Any]:
    # Numbers stay as they were written. NaN must not turn into a word.
    decoder = json.JSONDecoder(parse_int=str, parse_float=Exact, parse_constant=float)
    position, next_start = 0, re.compile(r"\S").search
    while start := next_start(text, position):
        value, position = decoder.raw_decode(text, start.start())
        yield value


def _is_record(document: dict[str, Any]) -> bool:
    """Whether an object describes one word, and does not have the word WORD among its keys."""
    known = isinstance(document.get("valid"), bool) or all(map(is_header, document))
    return known and isinstance(document.get("word"), str)


def _wrapper_key(document: dict[str, Any], name: str) -> str | None:
    """Return the key under which an object holds the list, or None if its keys are the words."""
    found = [key for key, value in document.items() if type(value) is list]
    if len(document) <= _MAX_WRAPPER_KEYS:
        objects = (key for key, value in document.items() if type(value) is dict)
        if len(found := found or [key for key in objects if key.lower() in _WRAPPER_KEYS]) == 1:
            return found[0]
    if found:
        raise WordListError(
            f"{name} is a JSON object whose words could be its keys or within its values; "
            "save them as one array"
        )
    return None


def _is_marked_false(item: Any) -> bool:
    """As in {"qo": false}, ["qo", false] and {"word": "qo", "valid": false}."""
    if type(item) is not dict:
        return type(item) is list and len(item) == 2 and item[1] is False
    if type(item.get("")) is dict:  # the value under a word
        item = item[""]
    return False in item.values() and any(
        item[k] is False for k in filter(_VALIDITY.fullmatch, item)
    )


def _rows(items: list[Any], keys: list[str]) -> list[Row]:
    rows = (map(i.get, keys) if type(i) is dict else i if type(i) is list else [i] for i in items)
    return [[v if type(v) is str and v.isprintable() else _cell(v) for v in row] for row in rows]


def _cell(value: Any) -> str:
    """Return a value as text. Only a string can pass for a word: null is not NULL."""
    if value is None:
        return ""
    text = value if isinstance(value, str) else f"<{json.dumps(value, ensure_ascii=False)}>"
    return text if text.isascii() else re.sub("[\ud800-\udfff]", DAMAGED, text)


@dataclass(slots=True)
class _Brackets:
    """The strings directly inside one pair of brackets."""

    is_list: bool  # so far: it holds nothing else, and is no call of just any function
    strings: list[Entry] = field(default_factory=list)


def is_source(file: ListFile) -> bool:
    named_so = _SUFFIXES.search(file.name.lower())
    if share(_QUOTED_ONLY.fullmatch, file.texts) >= 0.9 or "".join(file.texts[:2])[:2] == "['":
        return True
    code = _PROSE.sub("", "\n".join(file.texts))
    texts = list(filter(None, code.replace(" =\n", " = ").split("\n")))
    if named_so and 0 < sum(map(bool, map(_OPENS_STRING.search, texts))) < max(3, len(texts) / 2):
        return True  # on most lines, the strings would be the notes of a table
    for text in texts[:100]:
        if _OPENS_LIST.match(text):
            lists = sum(map(bool, map(_OPENS_LIST.match, texts)))
            few = lists < 3 or lists < min(9, len(texts))
            return bool((named_so or few) and _HAS_STRINGS.search(code))
        if not (named_so or _PREAMBLE.match(text)):
            break
    return False


def read_source(file: ListFile) -> Items:
    lists, others = _find_lists(file.whole("source code", comments=True))
    words = sum(map(len, lists))
    records = len(lists) > 2 and words < 4 * len(lists)
    if records or words <= len(others):
        raise WordListError(
            f"{file.name} is source code, but no plain list of strings holds most of its text; "
            "have the program print one word a line"
        )
    if len(lists) > 1:
        file.remarks.append(f"took the strings of all its {len(lists):,} lists")
    strays = [entry._replace(fault="outside the list") for entry in others]
    yield from sorted([*(e for each in lists for e in each), *strays], key=lambda e: e.line)


def _find_lists(code: str) -> tuple[list[list[Entry]], list[Entry]]:
    """Return the lists of strings, and the other strings that have letters."""
    lists: list[list[Entry]] = []
    others: list[Entry] = []
    nest = [_Brackets(True)]
    line, position, before = 1, 0, ""

    def close(end: int) -> None:
        brackets = nest.pop()
        if brackets.is_list and _SPLIT.match(code, end):
            lists.append([word for entry in brackets.strings for word in _split(entry, _WORD)])
        elif brackets.is_list and len(brackets.strings) > 1:
            lists.append(brackets.strings)
        else:
            others.extend(entry for entry in brackets.strings if is_text(entry.text))

    for token in _TOKEN.finditer(code):
        line += code.count("\n", position, token.start())
        position, kind, text = token.start(), token.lastgroup, token[0]
        if kind == "open":
            nest[-1].is_list = False
            nest.append(_Brackets(text != "(" or bool(_MAKES_LIST.search(before))))
        elif kind == "close" and len(nest) > 1:
            close(token.end())
        elif kind == "words":
            lists.append(_split(Entry(line, token["bare"]), _WORD))
        elif kind == "here":
            lists.append(_words_of(Entry(line, token["body"])))
        elif kind in ("string", "long"):
            entry = Entry(line, _unescaped(text))
            assigned = kind == "long" and (before.endswith(("=", "<-")) or before == "default")
            if assigned or _SPLIT.match(code, token.end()) or _is_column(entry.text):
                lists.append(_words_of(entry))
            else:
                nest[-1].strings.append(entry)
        elif kind == "name" and text not in ("u", "r", "L", "@", "+", "\\", "NULL", "nullptr"):
            nest[-1].is_list = False
        before = before if kind == "comment" else text
    while nest:
        close(len(code))
    return list(filter(None, lists)), others


def _unescaped(literal: str) -> str:
    quote = literal[:3] if literal[:3] in ('"""', "'''") else literal[0]
    text = literal.removeprefix(quote).removesuffix(quote)
    return _ESCAPE.sub(_character, text) if "\\" in text else text


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _ESCAPED.get(code, code)
    number = int(code[1:], 16)
    return DAMAGED if 0xD800 <= number <= 0xDFFF else chr(number)


def _words_of(entry: Entry) -> list[Entry]:
    """Spaces part the words, unless they just stand in the odd phrase."""
    cells = list(filter(str.strip, _LINE.findall(entry.text)))
    return _split(entry, _WORD if share(lambda cell: " " in cell.strip(), cells) > 0.5 else _LINE)


def _is_column(text: str) -> bool:
    return text.count("\n") > 3 and share(str.isalpha, text.strip().split("\n")) >= 0.9


def _split(entry: Entry, pattern: re.Pattern[str]) -> list[Entry]:
    return [
        Entry(number, word)
        for number, line in enumerate(entry.text.split("\n"), entry.line)
        for word in pattern.findall(line)
        if word.strip()
    ]
