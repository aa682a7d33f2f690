"""The `build`, `export` and `diff` commands."""

import heapq
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from dawg_solver.cli.parser import (
    LEXICON_HELP,
    Parser,
    count,
    lexicon_name,
    load_with_progress,
    positive,
)
from dawg_solver.cli.streams import FOUND, NOTHING, json_line, print_json, remark
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError, SkippedWordsWarning
from dawg_solver.formats import has_compiled_suffix
from dawg_solver.formats.atomic import check_output, write_atomically
from dawg_solver.formats.wordlist import FORMATS, BuildSummary
from dawg_solver.formats.wordlist.writing import utf8_blocks, write_word_list
from dawg_solver.lexicon import BUNDLED, Lexicon, load

_PASSED_ON = (
    *("tiles", "format", "encoding", "column", "min_length", "max_length", "min_weight"),
    *("skip_capitalized", "letters_only", "strip_accents", "strict"),
    *("keep_notes", "keep_weights", "keep_spelling"),
)
_EXPORT_OPTIONS = {"notes": "notes", "weights": "weights", "spellings": "spelled"}  # by column


def configure_build(parser: Parser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a word list; - is standard input")
    add("-o", "--output", required=True, metavar="OUT", help="the .dawg or .kwg file to write")
    parser.add_tiles()
    formats = ", ".join(sorted(FORMATS))
    add("--format", metavar="NAME", help=f"the lists' format (default: guess): {formats}")
    add("--encoding", metavar="NAME", help="the lists' encoding, such as cp1250 (default: guess)")
    add("--column", type=_column, metavar="N", help="the words' column: a number, a name, or all")
    add("--min-length", type=count, metavar="N", help="skip words of fewer tiles")
    add("--max-length", type=positive, metavar="N", help="skip words of more tiles")
    add("--min-weight", type=float, metavar="N", help="skip words with a lower number beside them")
    add("--exclude", action="append", default=[], metavar="FILE", help="skip this list's words")
    add("--skip-capitalized", action="store_true", help="skip words with a capital, such as names")
    add("--letters-only", action="store_true", help="drop spaces and punctuation within entries")
    add("--strip-accents", action="store_true", help="take the accents off letters, as in CAFE")
    add("--keep-weights", action="store_true", help="store the number beside each word")
    add("--keep-spelling", action="store_true", help="store entries as written: Paris, don't, café")
    add("--keep-notes", action="store_true", help="store what stands beside each word")
    add("--strict", action="store_true", help="fail, and write nothing, if anything is skipped")
    parser.add_json()
    parser.examples(
        "club.txt -o club.dawg",
        "/usr/share/dict/words --skip-capitalized --min-length 2 -o words.dawg",
        "mots.csv --column mot --tiles french -o mots.dawg",
        "counts.txt --keep-weights --keep-spelling -o ranked.dawg",
        "/usr/share/hunspell/sv_SE.dic --tiles swedish -o svenska.dawg",
    )


def run_build(args: Namespace) -> int:
    _check_output(args.output)
    with ProgressBar("Reading") as bar:
        lexicon = _compiled(args, bar)
        summary = lexicon.summary
        assert summary is not None
        if args.keep_weights and not summary.weighted:
            raise DawgSolverError(
                'no column is clearly the weight; head it "weight", or leave out --keep-weights'
            )
        lexicon.save(args.output)
    if args.json:
        print_json({"output": args.output} | summary.to_dict())
    else:
        remark(*_summary_lines(summary, args.output, args.format))
    return FOUND


def _compiled(args: Namespace, bar: ProgressBar) -> Lexicon:
    def show(done: int, total: int | None) -> None:
        bar.update(done, total, "Compiling" if done == total else "Reading")

    with warnings.catch_warnings(action="ignore", category=SkippedWordsWarning):  # see the summary
        return Lexicon.from_file(
            *[sys.stdin.buffer if file == "-" else file for file in args.files],
            exclude=[item for name in args.exclude for item in _exclusions(name)],
            progress=show,
            index="never",
            **{option: getattr(args, option) for option in _PASSED_ON},
        )


def _column(text: str) -> int | str:
    return positive(text) if text.lstrip("-").isdecimal() else text


def _exclusions(name: str) -> Iterable[str | Path]:
    compiled = name in BUNDLED or has_compiled_suffix(name)
    return load(name, index="never") if compiled else [Path(name)]


def _check_output(output: str) -> None:
    if output in ("", "-"):
        raise DawgSolverError("-o needs the name of a file, such as club.dawg")
    check_output(output)


def _summary_lines(summary: BuildSummary, output: str, format: str | None) -> Iterator[str]:
    yield f"{output}: {_counted(summary.words, 'word')} from {_counted(summary.lines, 'line')}"
    if format or set(summary.formats) != {"plain"}:
        yield f"  read as {', '.join(dict.fromkeys(summary.formats))}"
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
    add(
        "-o", "--output", metavar="FILE", help="text, or by the name .csv, .gz, .dawg, .kwg or .dot"
    )
    add("--notes", action="store_true", help="put each word's stored note after a tab")
    add("--weights", action="store_true", help="add a column of weights, under a header")
    add("--spelled", action="store_true", help="add a column of spellings, a line for each")
    parser.add_lexicon_operand()
    parser.add_json()
    parser.examples(
        "club.dawg", "english -o english.kwg", "club.dawg --notes --weights --spelled -o club.csv"
    )


def run_export(args: Namespace) -> int:
    output = None if args.output == "-" else args.output
    is_graph = output is not None and output.lower().endswith(".dot")
    compiled = output is not None and has_compiled_suffix(output)
    if args.json and (compiled or is_graph):
        raise DawgSolverError(f"--json writes a list, so it cannot go to {output}")
    if output is not None:
        _check_output(output)
    name = lexicon_name(args)
    keep = {"keep_notes": args.notes, "keep_weights": args.weights, "keep_spelling": args.spelled}
    lexicon = load_with_progress(name, args.tiles, "never", **keep)
    if output and is_graph:
        write_atomically(output, lexicon.to_dot().encode())
    elif output and compiled:
        lexicon.save(output)
    else:
        columns = {option: getattr(args, option) for option in _EXPORT_OPTIONS.values()}
        write_word_list(
            lexicon._contents, output or sys.stdout.buffer, as_json=args.json, **columns
        )
        if output and name not in BUNDLED:
            remark(*_left_out(lexicon, args))
    return FOUND if len(lexicon) else NOTHING


def _left_out(lexicon: Lexicon, args: Namespace) -> Iterator[str]:
    for column in lexicon.columns:
        if not getattr(args, _EXPORT_OPTIONS[column]):
            yield f"{args.output}: left out the {column} (--{_EXPORT_OPTIONS[column]} adds them)"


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
    for block in utf8_blocks(_change(sign, word, args.json) for _, sign, word in changes):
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
    if as_json:
        return json_line({"word": word, "change": "added" if sign == "+" else "removed"})
    return sign + word
