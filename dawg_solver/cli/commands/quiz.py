"""The `quiz` command."""

import os
import sys
import warnings
from argparse import Namespace

from dawg_solver.cli.answers import status
from dawg_solver.cli.commands.card_options import (
    add_cardbox_options,
    add_list_options,
    check_lists,
    lexicon_of_study,
    open_cardbox,
    read_words,
)
from dawg_solver.cli.options import count, positive
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import complain, remark
from dawg_solver.cli.views.cards import when
from dawg_solver.cli.views.quiz_lines import QuizJson, QuizLines
from dawg_solver.errors import CardboxError, DawgSolverError
from dawg_solver.files.inputs import open_input
from dawg_solver.study import Cardbox, Quiz
from dawg_solver.study.quiz import NEW_CARDS

_SIGNS = {"": "shuffle", "?": "hint", "!": "giveup", "-": "undo", "/q": "quit", "/": "help"}
_NAMES = {name: name for name in _SIGNS.values()} | {"give up": "giveup", "exit": "quit"}


def configure_quiz(parser: Parser) -> None:
    add = parser.add_argument
    summary = "ask the words of this list, and schedule nothing; - reads any listing"
    add("files", nargs="*", default=[], metavar="FILE", help=summary)
    summary = f"new cards to ask after the due ones (default: {NEW_CARDS})"
    add("--new", type=count, metavar="N", help=summary)
    add("--top", type=positive, metavar="N", help="stop after so many cards")
    add("--seed", type=count, metavar="N", help="shuffle the same way each time")
    add_cardbox_options(parser)
    add_list_options(parser)
    parser.examples("", "--new 5 --top 50", "threes.txt --kind hooks")


def run_quiz(args: Namespace) -> int:
    if args.files:
        return status(_hold(_quiz_of_lists(args), args, scheduled=False))
    with warnings.catch_warnings(record=True) as caught:
        box = open_cardbox(args)
    with box:
        for warning in caught:
            complain(warning.message)
        new = NEW_CARDS if args.new is None else args.new
        quiz = Quiz(box, new=new, kind=args.kind, limit=args.top, seed=args.seed)
        asked = _hold(quiz, args, scheduled=True, warning=" ".join(str(w.message) for w in caught))
        if not args.json:
            sys.stdout.flush()
            remark(_outlook(box, args))
        return status(asked)


def _quiz_of_lists(args: Namespace) -> Quiz:
    if args.new is not None or args.adopt:
        raise DawgSolverError("--new and --adopt are for the cardbox; a list is asked whole")
    check_lists(args.files)
    lexicon = lexicon_of_study(args).lexicon
    words = read_words(args, lexicon)
    quiz = Quiz.from_words(
        words, lexicon, kind=args.kind or "anagrams", limit=args.top, seed=args.seed
    )
    if not quiz.cards_left():
        remark("the list has no word to ask")
    elif "-" in args.files:
        _listen_to_terminal()
    return quiz


def _listen_to_terminal() -> None:
    """The list has used up standard input, so take the replies from where the output goes."""
    if not sys.stdout.isatty():
        raise DawgSolverError("quiz - needs a terminal for the replies; put the list in a file")
    with open_input(os.ttyname(sys.stdout.fileno())) as terminal:
        os.dup2(terminal.fileno(), sys.stdin.fileno())


def _hold(quiz: Quiz, args: Namespace, *, scheduled: bool, warning: str = "") -> bool:
    """Hold the quiz, and say whether it had anything to ask."""
    asking = quiz.next_card() is not None
    if asking or args.json:
        with _view(args)(quiz, scheduled) as view:
            view.warned(warning)
            while quiz.next_card() and _ask_card(quiz, view):
                pass
    return asking


def _ask_card(quiz: Quiz, view: QuizLines) -> bool:
    """Obey the player's lines until the card is done with, and say whether to go on."""
    view.asked()
    while True:
        finished = quiz.attempt.result is not None
        line = view.finished() if finished else view.reply()
        if line is None or (command := _command(quiz, line)) == "quit":
            return False
        if command == "undo":
            try:
                view.undone(quiz.undo())
            except CardboxError as error:
                view.say(str(error))
        elif command == "help":
            view.help()
        elif finished and not line:
            return True
        elif finished:
            view.say("This card is finished.")
        elif command == "shuffle":
            quiz.shuffle()
            view.shuffled()
        elif command == "hint":
            view.hinted(more=quiz.hint())
        elif command == "giveup":
            quiz.give_up()
        else:
            view.guessed(quiz.guess(line))


def _command(quiz: Quiz, line: str) -> str | None:
    """QUIT and HINT are words too, so a bare name is a command only if it is no answer."""
    text = line.lower()
    if text in _SIGNS:
        return _SIGNS[text]
    if text.startswith("/"):
        return _NAMES.get(text[1:], "help")
    return _NAMES[text] if text in _NAMES and not quiz.fits(line) else None


def _view(args: Namespace) -> type[QuizLines]:
    if args.json or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return QuizJson if args.json else QuizLines
    from dawg_solver.cli.views.quiz_screen import QuizScreen

    return QuizScreen


def _outlook(box: Cardbox, args: Namespace) -> str:
    """What the cardbox has in store after this quiz."""
    first, coming = box.due(kind=args.kind, limit=1), box.next_due(kind=args.kind)
    if first and not first[0].new:
        return "More cards are due now."
    parts = ["Nothing is due now."]
    if coming:
        parts.append(f"The next card is due {when(coming)}.")
    if first:
        parts.append("New cards wait for the next quiz.")
    elif not coming:
        parts.append("`cards add` adds cards.")
    return " ".join(parts)
