"""The `build` command."""

import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path

from dawg_solver.cli.keys import open_beside_keys
from dawg_solver.cli.options import check_output_named, column, count, positive
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, print_json, remark
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError, SkippedWordsWarning, counted
from dawg_solver.formats import has_compiled_suffix
from dawg_solver.formats.wordlist import FORMATS, BuildSummary, ListOptions
from dawg_solver.keys import KeySet
from dawg_solver.lexicon import BUNDLED, Lexicon

_PASSED_ON = {field.name for field in fields(ListOptions)} - {"exact", "exclude", "progress"}
_OF_TILES = {"tiles", "letters_only", "strip_accents", "keep_spelling"}


def configure_build(parser: Parser) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE", help="a word list; - is standard input")
    add("-o", "--output", required=True, metavar="OUT", help="the .dawg or .kwg file to write")
    add("--exact", action="store_true", help="make a key set: any text, just as it is written")
    parser.add_tiles()
    formats = ", ".join(sorted(FORMATS))
    add("--format", metavar="NAME", help=f"the lists' format (default: guess): {formats}")
    add("--encoding", metavar="NAME", help="the lists' encoding, such as cp1250 (default: guess)")
    add("--column", type=column, metavar="N", help="the words' column: a number, a name, or all")
    add("--min-length", type=count, metavar="N", help="skip words of fewer tiles")
    add("--max-length", type=positive, metavar="N", help="skip words of more tiles")
    add("--min-weight", type=float, metavar="N", help="skip words with a lower number beside them")
    add("--exclude", action="append", default=[], metavar="FILE", help="skip this list's words")
    add("--skip-capitalized", action="store_true", help="skip words with a capital, such as names")
    add("--letters-only", action="store_true", help="drop spaces and punctuation within entries")
    add("--strip-accents", action="store_true", help="take the accents off letters, as in CAFE")
    add("--keep-weights", action="store_true", help="store the number beside each word")
    add(
        "--weight-column",
        type=column,
        metavar="NAME_OR_N",
        help="take the weights from this column",
    )
    add("--weight-by-line", action="store_true", help="rank by order, the first line heaviest")
    add("--decimal-sign", metavar="SIGN", help=". or , for weights such as 25.000")
    add("--keep-spelling", action="store_true", help="store entries as written: Paris, don't, café")
    add("--keep-notes", action="store_true", help="store what stands beside each word")
    add("--strict", action="store_true", help="fail, and write nothing, if anything is skipped")
    parser.add_force()
    parser.add_json()
    parser.examples(
        "club.txt -o club.dawg",
        "/usr/share/dict/words --skip-capitalized --min-length 2 -o words.dawg",
        "mots.csv --column mot --tiles french -o mots.dawg",
        "counts.txt --keep-weights --keep-spelling -o ranked.dawg",
        "products.txt --exact -o shop.dawg",
        "/usr/share/hunspell/sv_SE.dic --tiles swedish -o svenska.dawg",
    )


def run_build(args: Namespace) -> int:
    check_output_named("-o", args.output, "club.dawg")
    with ProgressBar("Reading") as bar:
        lexicon = _compiled(args, bar)
        summary = lexicon.summary
        assert summary is not None
        if (args.keep_weights or args.weight_column) and not any(summary.weight_columns):
            doubts = [guess for guess in summary.guesses if "`weight_column=`" in guess]
            raise DawgSolverError(
                "; ".join(doubts)
                or "found no weights; name their column with --weight-column, rank the words by "
                "their order with --weight-by-line, or leave out --keep-weights"
            )
        lexicon.save(args.output)
    if args.json:
        print_json({"output": args.output} | summary.to_dict())
    else:
        remark(*_summary_lines(summary, args.output))
    return FOUND


def _compiled(args: Namespace, bar: ProgressBar) -> Lexicon | KeySet:
    def show(done: int, total: int | None) -> None:
        bar.update(done, total, "Compiling" if done == total else "Reading")

    options = {option: getattr(args, option) for option in _PASSED_ON}
    if args.exact:
        ListOptions(exact=True, **options)  # refuses those that would change a key
        options = {option: options[option] for option in _PASSED_ON - _OF_TILES}
    else:
        options["index"] = "never"
    with warnings.catch_warnings(action="ignore", category=SkippedWordsWarning):  # see the summary
        return (KeySet if args.exact else Lexicon).from_file(
            *[sys.stdin.buffer if file == "-" else file for file in args.files],
            exclude=[item for name in args.exclude for item in _exclusions(name)],
            progress=show,
            **options,
        )


def _exclusions(name: str) -> Iterable[str | Path]:
    compiled = name in BUNDLED or has_compiled_suffix(name)
    return open_beside_keys(name) if compiled else [Path(name)]


def _summary_lines(summary: BuildSummary, output: str) -> Iterator[str]:
    yield f"{output}: {counted(summary.words, 'word')} from {counted(summary.lines, 'line')}"
    yield f"  read as {', '.join(dict.fromkeys(summary.formats))}"
    if columns := dict.fromkeys(filter(None, summary.weight_columns)):
        yield f"  took the weights from {', '.join(columns)}"
    if summary.duplicates:
        yield f"  merged {counted(summary.duplicates, 'duplicate')}"
    if summary.ignored:
        yield f"  ignored {counted(summary.ignored, 'line')} (empty, comment or header)"
    for skip in summary.skips:
        yield f"  skipped {skip}"
    if summary.dropped_notes:
        beside = counted(summary.dropped_notes, "word")
        yield f"  dropped the column or mark beside {beside} (--keep-notes stores it)"
    if letters := summary.unscored_letters:
        shown = " ".join(letters[:40]) + " ..." * (len(letters) > 40)
        yield f"  letters outside English score 0 (--tiles gives them values): {shown}"
    for guess in summary.guesses:
        yield f"  {guess}"
