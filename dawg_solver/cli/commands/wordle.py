"""The `wordle` command."""

import sys
from argparse import Namespace

from dawg_solver._core.search.clues import split_clue
from dawg_solver.cli.answers import status
from dawg_solver.cli.options import count, open_lexicon, positive
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.selection import open_beside
from dawg_solver.cli.streams import print_json, print_lines, remark
from dawg_solver.cli.terminal import BOLD, DIM, GOOD, INDENT, flowed, painter
from dawg_solver.errors import counted
from dawg_solver.puzzles.wordle import Guess, best_guesses, remaining_answers

_LIKELIEST = 10  # answers that are named


def configure_wordle(parser: Parser) -> None:
    add = parser.add_argument
    summary = "a guess and its colours: g in place, y elsewhere, b no more; repeatable"
    add("--clue", dest="clues", action="append", metavar="WORD:COLOURS", help=summary)
    add("--answers", metavar="LEXICON", help="the words that may be hidden (default: any word)")
    add("--hard", action="store_true", help="guesses keep the greens and use the yellows")
    summary = "tiles in a word (default: as in the clues or all the answers, else 5)"
    add("--length", type=positive, metavar="N", help=summary)
    add("--top", type=count, default=10, metavar="N", help="list N guesses (default: 10)")
    parser.add_lexicon_options()
    parser.add_json()
    parser.examples("--answers common", "--clue tares:bybyb --clue alone:ybbbg --hard")


def run_wordle(args: Namespace) -> int:
    lexicon = open_lexicon(args, keep_weights=True)
    clues = list(map(split_clue, ",".join(args.clues).split(","))) if args.clues else None
    answers = None
    if args.answers is not None:
        answers = open_beside(args.answers, lexicon, args.tiles, keep_weights=True)
    puzzle = {"length": args.length, "answers": answers}
    remaining = remaining_answers(lexicon, clues, **puzzle)
    guesses = best_guesses(lexicon, clues, **puzzle, hard=args.hard, top=args.top)
    heading = f"{counted(len(remaining), 'possible answer')}:"
    named = " ".join(remaining[:_LIKELIEST]) + " ..." * (len(remaining) > _LIKELIEST)
    if args.json:
        record = {"remaining": len(remaining), "likeliest": remaining[:_LIKELIEST]}
        print_json(record | {"guesses": [guess.to_dict() for guess in guesses]})
    elif not remaining:
        remark("No answer fits.")
    elif sys.stdout.isatty():
        useful = [guess for guess in guesses if guess.bits > 1e-9 or guess.possible]
        print_lines([*flowed(heading, BOLD), *flowed(named), "", *map(_painted, useful)])
    else:
        remark(f"{heading} {named}")
        print_lines(f"{g.word}\t{g.bits:.3f}\t{'yes' if g.possible else 'no'}" for g in guesses)
    return status(bool(remaining))


def _painted(guess: Guess) -> str:
    word, note = painter(GOOD if guess.possible else "")(guess.word), "  possible" * guess.possible
    return f"{INDENT}{word}  {guess.bits:5.2f} {painter(DIM)('bits' + note)}"
