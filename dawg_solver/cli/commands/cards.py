"""The `cards` command, which keeps the cardbox."""

from argparse import Namespace
from collections.abc import Callable
from typing import NamedTuple

from dawg_solver.cli.answers import status
from dawg_solver.cli.commands.card_options import (
    LIST_OPTIONS,
    add_cardbox_options,
    add_list_options,
    check_lists,
    lexicon_of_study,
    open_cardbox,
    read_words,
)
from dawg_solver.cli.options import count
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import print_json, print_lines, remark
from dawg_solver.cli.views.cards import show_cards, show_stats
from dawg_solver.errors import DawgSolverError, counted
from dawg_solver.study import Cardbox, export_cards
from dawg_solver.study.export import card_lines
from dawg_solver.study.zyzzyva import read_rows


def configure_cards(parser: Parser) -> None:
    add = parser.add_argument
    add("action", choices=tuple(_ACTIONS), metavar="ACTION", help=", ".join(_ACTIONS))
    add(
        "files",
        nargs="*",
        default=[],
        metavar="FILE",
        help="add, remove: a word list, a word, or - for any listing; import: Zyzzyva's cardbox",
    )
    add("--first", action="store_true", help="add: ask these before the new cards that wait")
    add("--due", action="store_true", help="list: only what is due or new, in a quiz's order")
    add("--days", type=count, metavar="N", help="stats: the days of the forecast (default: 7)")
    add("--top", type=count, metavar="N", help="list: so many cards; stats: so many missed words")
    add("-o", "--output", metavar="FILE", help="export: an Anki .apkg, else text; - prints it")
    add("--deck", metavar="NAME", help="export: the name of the Anki deck")
    parser.add_force()
    add_cardbox_options(parser)
    add_list_options(parser)
    parser.examples(
        "add sevens.txt",
        "add qi za --kind hooks",
        "list --due",
        "stats",
        "remove retains",
        "import Anagrams.db --lexicon club.dawg",
        "export -o words.apkg",
    )


def run_cards(args: Namespace) -> int:
    action = _ACTIONS[args.action]
    _check_usage(args, action)
    loaded = None
    if action.operand == _WORDS:  # read first, so that a bad list makes and changes no cardbox
        loaded = lexicon_of_study(args)
        args.words = read_words(args, loaded.lexicon)
    with open_cardbox(args, loaded, create=args.action in ("add", "import")) as box:
        return status(action.run(box, args))


def _check_usage(args: Namespace, action: "_Action") -> None:
    """Refuse what can be refused before a cardbox is made."""
    command = f"cards {args.action}"
    for option in sorted({name for each in _ACTIONS.values() for name in each.options}):
        given = getattr(args, option)
        if given is not None and given is not False and option not in action.options:
            raise DawgSolverError(f"--{option.replace('_', '-')} does not go with {command}")
    if action.operand and not args.files:
        raise DawgSolverError(f"{command} needs {action.operand}")
    if args.files and not action.operand:
        raise DawgSolverError(f"{command} takes no {args.files[0]!r}; name a box with --cardbox")
    if args.action == "export" and not args.output:
        raise DawgSolverError(f"{command} needs -o FILE, such as -o words.apkg")
    if args.output == "-" and args.json:
        raise DawgSolverError("-o - prints text; for JSON use cards list --json")
    if args.action == "import":
        for file in args.files:
            read_rows(file)
    check_lists(args.files)


def _add(box: Cardbox, args: Namespace) -> bool:
    added = box.add(args.words, kind=args.kind or "anagrams", first=args.first)
    return _report(box, args, "added", added)


def _remove(box: Cardbox, args: Namespace) -> bool:
    removed = box.remove(args.words, kind=args.kind or "anagrams")
    return _report(box, args, "removed", removed)


def _import(box: Cardbox, args: Namespace) -> bool:
    imported = sum(box.import_zyzzyva(file, kind=args.kind) for file in args.files)
    return _report(box, args, "imported", imported)


def _report(box: Cardbox, args: Namespace, done: str, cards: int) -> bool:
    if args.json:
        print_json({done: cards, "cards": len(box), "cardbox": box.path})
    else:
        remark(f"{done} {counted(cards, 'card')}; {box.path} holds {len(box):,}")
    return cards > 0


def _list(box: Cardbox, args: Namespace) -> bool:
    cards = (box.due if args.due else box.cards)(kind=args.kind, limit=args.top)
    show_cards(cards, json=args.json)
    return bool(cards)


def _stats(box: Cardbox, args: Namespace) -> bool:
    options = {name: value for name in ("days", "top") if (value := vars(args)[name]) is not None}
    stats = box.stats(kind=args.kind, **options)
    show_stats(box, stats, json=args.json)
    return stats.cards > 0


def _export(box: Cardbox, args: Namespace) -> bool:
    printing = args.output == "-"
    cards = box.cards(kind=args.kind)
    if printing:
        print_lines(lines := card_lines(cards))
        written = len(lines)
    else:
        written = export_cards(cards, box.lexicon, args.output, deck=args.deck)
    resting = len(cards) - written
    if args.json:
        print_json({"exported": written, "resting": resting, "output": args.output})
        return written > 0
    if not printing:
        remark(f"exported {counted(written, 'card')} to {args.output}")
    if resting:
        remark(f"left out {counted(resting, 'card')} to which the lexicon has no answer")
    return written > 0


class _Action(NamedTuple):
    run: Callable[[Cardbox, Namespace], bool]  # says whether it had any card to work on
    operand: str = ""
    options: tuple[str, ...] = ()


_WORDS = "a word list, a word, or - for standard input"
_ACTIONS = {
    "add": _Action(_add, _WORDS, ("first", *LIST_OPTIONS)),
    "list": _Action(_list, options=("due", "top")),
    "stats": _Action(_stats, options=("days", "top")),
    "remove": _Action(_remove, _WORDS, LIST_OPTIONS),
    "import": _Action(_import, "a cardbox of Zyzzyva's, such as Anagrams.db"),
    "export": _Action(_export, options=("output", "deck", "force")),
}
