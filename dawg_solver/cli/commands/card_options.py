"""What `cards` and `quiz` share: the cardbox that the options name, and lists of words."""

import os
import sys
from argparse import Namespace

from dawg_solver.cli.options import LEXICON_HELP, column
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import complain
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError
from dawg_solver.lexicon import Lexicon
from dawg_solver.study import KINDS, Cardbox, default_cardbox
from dawg_solver.study.provenance import Loaded, lexicon_for
from dawg_solver.study.questions import MAX_CARDS, listed

LIST_OPTIONS = ("format", "encoding", "column", "letters_only")


def add_cardbox_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--kind", choices=KINDS, metavar="KIND", help="the kind of cards: anagrams or hooks")
    default = "default: $DAWG_SOLVER_CARDBOX, else one in your data folder"
    add("--cardbox", metavar="FILE", help=f"the cardbox ({default})")
    default = "default: $DAWG_SOLVER_LEXICON, else the cardbox's own, else english"
    add("--lexicon", metavar="NAME_OR_FILE", help=f"{LEXICON_HELP} ({default})")
    parser.add_tiles()
    add("--adopt", action="store_true", help="make this lexicon the cardbox's own")
    parser.add_json()


def add_list_options(parser: Parser) -> None:
    """Add the options of `read_words`."""
    add = parser.section("reading word lists, as build does")
    add("--format", metavar="NAME", help="the lists' format (default: guess)")
    add("--encoding", metavar="NAME", help="the lists' encoding, such as cp1250 (default: guess)")
    add("--column", type=column, metavar="N", help="the words' column: a number, a name, or all")
    add("--letters-only", action="store_true", help="drop spaces and punctuation within entries")


def lexicon_of_study(args: Namespace) -> Loaded:
    """The lexicon that the cardbox would use. No cardbox is made or changed for it."""
    name = _named_lexicon(args)
    with ProgressBar(f"Reading {name or 'the lexicon'}") as bar:
        return lexicon_for(_path(args), name, args.tiles, bar.update)


def open_cardbox(args: Namespace, loaded: Loaded | None = None, *, create: bool = False) -> Cardbox:
    name = _named_lexicon(args)
    with ProgressBar(f"Reading {name or 'the lexicon'}") as bar:
        return Cardbox(
            _path(args),
            loaded or name,
            tiles=args.tiles,
            create=create,
            adopt=args.adopt,
            progress=bar.update,
        )


def _named_lexicon(args: Namespace) -> str | None:
    if args.lexicon == "":
        raise DawgSolverError("the lexicon's name is empty; name a bundled lexicon or a file")
    return args.lexicon or os.environ.get("DAWG_SOLVER_LEXICON") or None


def _path(args: Namespace) -> str:
    return default_cardbox() if args.cardbox is None else str(args.cardbox)


def check_lists(operands: list[str]) -> None:
    """Refuse a missing file or a game, before any list is read."""
    for operand in operands:
        if operand.lower().endswith(".gcg"):
            cure = "`review GAME --player NAME --missed` lists its missed bingos"
            raise DawgSolverError(f"{operand} is a game, not a word list; {cure}")
        if operand != "-" and _is_list(operand):
            os.stat(operand)


def _is_list(operand: str) -> bool:
    """Whether an operand names a file or standard input, and is not itself a word."""
    return not operand.replace("?", "").replace("·", "").isalpha() or os.path.exists(operand)


def read_words(args: Namespace, lexicon: Lexicon) -> list[str]:
    """The words of lists, listings and the command line, in their order."""
    from dawg_solver.formats.wordlist import words_in_order

    words = []
    options = {name: getattr(args, name) for name in LIST_OPTIONS}
    options["letters_only"] |= "spellings" in lexicon.columns  # its listings may say don't
    for operand in args.files:
        if not _is_list(operand):
            words.append(operand)
            continue
        source = sys.stdin.buffer if operand == "-" else operand
        read, summary = words_in_order([source], most=MAX_CARDS, tiles=lexicon.tiles, **options)
        words += read
        if warning := summary.warning():
            complain(warning)
    return listed(words)
