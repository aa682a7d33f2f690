"""The `info` command."""

import sys
from argparse import Namespace

from dawg_solver.cli.options import lexicon_name, open_words
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, print_json, print_lines, printable
from dawg_solver.formats.dawg import VERSION
from dawg_solver.lexicon import Lexicon


def configure_info(parser: Parser) -> None:
    parser.add_lexicon_operand()
    parser.add_json()
    parser.examples("", "club.dawg --json")


def run_info(args: Namespace) -> int:
    lexicon = open_words(args)
    tiles = lexicon.tiles if isinstance(lexicon, Lexicon) else None
    facts = {
        "lexicon": lexicon_name(args),
        "words": len(lexicon),
        "longest": lexicon.graph.longest if tiles else max(map(len, lexicon), default=0),
        "states": lexicon.graph.states,
        "transitions": lexicon.graph.transitions,
        "tiles": tiles and tiles.name,
        "alphabet": tiles.alphabet if tiles else (),
        "notes": "notes" in lexicon.columns,
        "bytes": len(lexicon.to_bytes()),
        "format": VERSION,
        "weights": "weights" in lexicon.columns,
        "spellings": "spellings" in lexicon.columns,
    }
    if not tiles:
        facts["exact"] = args.json or "yes"
    if args.json:
        print_json(facts)
        return FOUND
    facts["alphabet"] = " ".join(tiles.alphabet if tiles else ())
    for column in ("notes", "weights", "spellings"):
        facts[column] = "yes" if facts[column] else "no"
    line = "{:13}{}" if sys.stdout.isatty() else "{}\t{}"
    print_lines(line.format(name, printable(fact)) for name, fact in facts.items())
    return FOUND
