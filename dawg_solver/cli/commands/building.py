"""The `build`, `export` and `diff` commands."""

import dataclasses
import errno
import heapq
import json
import os
import sys
import zlib
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from dawg_solver.cli.parser import (
    LEXICON_HELP,
    Parser,
    count,
    lexicon_name,
    load_with_progress,
    open_lexicon,
    positive,
)
from dawg_solver.cli.streams import FOUND, NOTHING, print_json
from dawg_solver.cli.views.listing import one_line
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError
from dawg_solver.formats import has_compiled_suffix
from dawg_solver.formats.atomic import write_atomically
from dawg_solver.formats.wordlist import BuildSummary, read_word_lists
from dawg_solver.lexicon import BUNDLED, Lexicon, load
from dawg_solver.tiles import TileSet

_LINES_A_WRITE = 4096
_PASSED_ON = (
    *("encoding", "column", "min_length", "max_length", "min_weight"),
    *("skip_capitalized", "letters_only", "strict", "keep_notes"),
)


def configure_build(parser: Parser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a word list; - is standard input")
    add("-o", "--output", required=True, metavar="OUT", help="the .dawg or .kwg file to write")
    parser.add_tiles()
    add("--encoding", metavar="NAME", help="the lists' encoding, such as cp1250 (default: guess)")
    add("--column", type=_column, metavar="N", help="the words' column: a number, a name, or all")
    add("--min-length", type=count, metavar="N", help="skip words of fewer tiles")
    add("--max-length", type=positive, metavar="N", help="skip words of more tiles")
    add("--min-weight", type=float, metavar="N", help="skip words with a lower number beside them")
    add("--exclude", action="append", default=[], metavar="FILE", help="skip this list's words")
    add("--skip-capitalized", action="store_true", help="skip words with a capital, such as names")
    add("--letters-only", action="store_true", help="drop spaces and punctuation within entries")
    add("--keep-notes", action="store_true", help="store what stands beside each word")
    add("--strict", action="store_true", help="fail, and write nothing, if anything is skipped")
    parser.add_json()
    parser.examples(
        "club.txt -o club.dawg",
        "/usr/share/dict/words --skip-capitalized --min-length 2 -o words.dawg",
        "mots.csv --column mot --tiles french -o mots.dawg",
    )


def run_build(args: Namespace) -> int:
    _check_output(args.output, [*args.files, *args.exclude])
    with ProgressBar("Reading") as bar:

        def show(done: int, total: int | None) -> None:
            bar.update(done, total, "Compiling" if done == total else "Reading")

        contents, summary = read_word_lists(
            [sys.stdin.buffer if file == "-" else file for file in args.files],
            tiles=None if args.tiles is None else TileSet.load(args.tiles),
            exclude=[item for name in args.exclude for item in _exclusions(name)],
            progress=show,
            **{option: getattr(args, option) for option in _PASSED_ON},
        )
        Lexicon._of(contents, "never").save(args.output)
    if args.json:
        print_json(
            {"output": args.output, "skipped": summary.skipped} | dataclasses.asdict(summary)
        )
    else:
        print("\n".join(_summary_lines(summary, args.output)), file=sys.stderr)
    return FOUND


def _column(text: str) -> int | str:
    return positive(text) if text.lstrip("-").isdecimal() else text


def _exclusions(name: str) -> Iterable[str | Path]:
    compiled = name in BUNDLED or has_compiled_suffix(name)
    return load(name, index="never") if compiled else [Path(name)]


def _check_output(output: str, inputs: list[str]) -> None:
    """Refuse before the work starts, and never write over a word list that is being read."""
    if output in ("", "-"):
        raise DawgSolverError("-o needs the name of a file, such as club.dawg")
    if not os.path.isdir(os.path.dirname(output) or "."):
        raise FileNotFoundError(errno.ENOENT, "No such folder", os.path.dirname(output))
    if os.path.isfile(output) and not has_compiled_suffix(output):
        for name in filter(os.path.isfile, inputs):
            if os.path.samefile(name, output):
                raise DawgSolverError(f"{output} is also an input; give -o another name")


def _summary_lines(summary: BuildSummary, output: str) -> Iterator[str]:
    yield f"{output}: {_counted(summary.words, 'word')} from {_counted(summary.lines, 'line')}"
    if summary.duplicates:
        yield f"  merged {_counted(summary.duplicates, 'duplicate')}"
    if summary.ignored:
        yield f"  ignored {_counted(summary.ignored, 'line')} (empty, comment or header)"
    for skip in summary.skips:
        yield f"  skipped {skip}"
    if summary.dropped_notes:
        beside = _counted(summary.dropped_notes, "word")
        yield f"  dropped the column or mark beside {beside} (--keep-notes stores it)"
    if letters := summary.unscored_letters:
        shown = " ".join(letters[:40]) + " ..." * (len(letters) > 40)
        yield f"  letters outside English score 0 (--tiles gives them values): {shown}"
    for guess in summary.guesses:
        yield f"  {guess}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def configure_export(parser: Parser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", help="write text, or .gz, .dawg or .kwg by the name")
    add("--notes", action="store_true", help="put each word's stored note after a tab")
    parser.add_lexicon_operand()
    parser.add_json()
    parser.examples("club.dawg", "english -o english.kwg")


def run_export(args: Namespace) -> int:
    output = None if args.output == "-" else args.output
    compiled = output is not None and has_compiled_suffix(output)
    if compiled and args.json:
        raise DawgSolverError(f"--json writes text, so it cannot go to {output}")
    if output is not None:
        _check_output(output, [lexicon_name(args)])
    lexicon = open_lexicon(args, index="never")
    text = _utf8(_exported_lines(lexicon, notes=args.notes, as_json=args.json))
    if output is None:
        sys.stdout.buffer.writelines(text)
    elif compiled:
        lexicon.save(output)
    else:
        write_atomically(output, _gzipped(text) if output.lower().endswith(".gz") else text)
    return FOUND if len(lexicon) else NOTHING


def _exported_lines(lexicon: Lexicon, *, notes: bool, as_json: bool) -> Iterable[str]:
    if as_json:
        return (
            _json(word=word, **({"note": lexicon.note(word)} if notes else {})) for word in lexicon
        )
    if notes:
        return (f"{word}\t{one_line(lexicon.note(word))}" for word in lexicon)
    return lexicon


def _json(**record: str | None) -> str:
    return json.dumps(record, ensure_ascii=False)


def _utf8(lines: Iterable[str]) -> Iterator[bytes]:
    """Yield the lines in blocks. A word list is UTF-8 whatever the locale, so that none is lost."""
    remaining = iter(lines)
    while batch := list(islice(remaining, _LINES_A_WRITE)):
        yield "\n".join([*batch, ""]).encode()


def _gzipped(blocks: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
    yield from map(packer.compress, blocks)
    yield packer.flush()


def configure_diff(parser: Parser) -> None:
    parser.add_argument("old", metavar="A", help=LEXICON_HELP)
    parser.add_argument("new", metavar="B", help="likewise; words only here print as +WORD")
    parser.add_tiles()
    parser.add_json()
    parser.examples("club-2024.dawg club-2025.txt")


def run_diff(args: Namespace) -> int:
    old, new = (load_with_progress(name, args.tiles, "never") for name in (args.old, args.new))
    alphabet = dict.fromkeys(old.tiles.alphabet + new.tiles.alphabet)
    ranks = {tile: rank for rank, tile in enumerate(alphabet)}
    changes = heapq.merge(_only_in(old, new, "-", ranks), _only_in(new, old, "+", ranks))
    status = NOTHING
    for block in _utf8(_change(sign, word, args.json) for _, sign, word in changes):
        sys.stdout.buffer.write(block)
        status = FOUND
    if status == NOTHING and sys.stdout.isatty():
        print("the same words")
    return status


def _only_in(
    lexicon: Lexicon, other: Lexicon, sign: str, ranks: dict[str, int]
) -> Iterator[tuple[list[int], str, str]]:
    """Yield the words that `other` lacks as they are spelled, each after its sort key."""
    same_spelling = lexicon.tiles == other.tiles
    for word in lexicon:
        if word not in other or not (same_spelling or other.tiles.normalize(word) == word):
            yield [ranks[tile] for tile in lexicon.tiles.split(word)], sign, word


def _change(sign: str, word: str, as_json: bool) -> str:
    return (
        _json(word=word, change="added" if sign == "+" else "removed") if as_json else sign + word
    )
