"""The `export` command."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from dawg_solver.cli.options import check_output_named, lexicon_name, open_words
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, NOTHING, remark
from dawg_solver.errors import DawgSolverError
from dawg_solver.formats import has_compiled_suffix
from dawg_solver.formats.atomic import write_atomically
from dawg_solver.formats.wordlist.writing import write_word_list
from dawg_solver.keys import KeySet
from dawg_solver.lexicon import BUNDLED, Lexicon

_EXPORT_OPTIONS = {"notes": "notes", "weights": "weights", "spellings": "spelled"}  # by column


def configure_export(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "-o", "--output", metavar="FILE", help="text, or by the name .csv, .gz, .dawg, .kwg or .dot"
    )
    add("--notes", action="store_true", help="put each word's stored note after a tab")
    add("--weights", action="store_true", help="add a column of weights, under a header")
    add("--spelled", action="store_true", help="add a column of spellings, a line for each")
    parser.add_lexicon_operand()
    parser.add_force()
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
        unnamed = None if args.source or args.lexicon else "lexicon"
        check_output_named("-o", output, "club.txt", unnamed)
    name = lexicon_name(args)
    lexicon = open_words(args, index="never")
    if output and is_graph:
        if isinstance(lexicon, KeySet):
            raise DawgSolverError(f"{name} is a key set, and only a lexicon can be drawn")
        write_atomically(output, lexicon.to_dot().encode())
    elif output and compiled:
        lexicon.save(output)
    else:
        columns = {option: getattr(args, option) for option in _EXPORT_OPTIONS.values()}
        words = lexicon if isinstance(lexicon, KeySet) else lexicon.contents
        write_word_list(words, output or sys.stdout.buffer, as_json=args.json, **columns)
        if output and name not in BUNDLED:
            remark(*_left_out(lexicon, args))
    return FOUND if len(lexicon) else NOTHING


def _left_out(lexicon: Lexicon | KeySet, args: Namespace) -> Iterator[str]:
    for column in lexicon.columns:
        if not getattr(args, _EXPORT_OPTIONS[column]):
            yield f"{args.output}: left out the {column} (--{_EXPORT_OPTIONS[column]} adds them)"
