"""Lists in a program's source: arrays of strings, and long strings that it splits into words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist import whole
from dawg_solver.formats.wordlist.cells import is_text, share
from dawg_solver.formats.wordlist.file import Entry, ListFile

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


@dataclass(slots=True)
class _Brackets:
    """The strings directly inside one pair of brackets."""

    is_list: bool  # so far: it holds nothing else, and is no call of just any function
    strings: list[Entry] = field(default_factory=list)


def recognizes(file: ListFile) -> bool:
    named_so = _SUFFIXES.search(file.name.lower())
    if share(_QUOTED_ONLY.fullmatch, file.texts) >= 0.9 or _is_quoted_array(file.texts):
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


def _is_quoted_array(texts: list[str]) -> bool:
    return "".join(texts[:2]).startswith("['")


def read(file: ListFile) -> Iterator[Entry]:
    code = whole.joined((batch for _, batch in file.batches()), file.name, "source code")
    lists, others = _find_lists(code)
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
    return "\N{REPLACEMENT CHARACTER}" if 0xD800 <= number <= 0xDFFF else chr(number)


def _words_of(entry: Entry) -> list[Entry]:
    return _split(entry, _WORD if _is_spaced(entry.text) else _LINE)


def _is_column(text: str) -> bool:
    return text.count("\n") > 3 and share(str.isalpha, text.strip().split("\n")) >= 0.9


def _is_spaced(text: str) -> bool:
    """Whether spaces part the words, and do not just stand in the odd phrase."""
    return (
        share(lambda cell: " " in cell.strip(), list(filter(str.strip, _LINE.findall(text)))) > 0.5
    )


def _split(entry: Entry, pattern: re.Pattern[str]) -> list[Entry]:
    return [
        Entry(number, word)
        for number, line in enumerate(entry.text.split("\n"), entry.line)
        for word in pattern.findall(line)
        if word.strip()
    ]
