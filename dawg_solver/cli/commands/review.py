"""The `review` command."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import chain

from dawg_solver.board import TurnReview, missed_bingos, summarize_players
from dawg_solver.cli.answers import status
from dawg_solver.cli.commands.positions import (
    add_board_options,
    add_leaves,
    check_output_named,
    seconds,
    source_name,
)
from dawg_solver.cli.commands.reviewing import ReviewedGame, Reviewer
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import print_json, print_lines
from dawg_solver.cli.views.review import show_game, show_summary
from dawg_solver.errors import DawgSolverError
from dawg_solver.formats.atomic import check_output, write_atomically
from dawg_solver.formats.inputs import note_input
from dawg_solver.formats.kinds import Kind

_ADVICE_ON_A_PAGE = 5


def configure_review(parser: Parser) -> None:
    add = parser.add_argument
    add("games", nargs="+", metavar="GAME.gcg", help="records, folders of them, or - for a pipe")
    add("--player", metavar="NAME", help="only the turns of this nickname or full name")
    add_leaves(parser)
    add("--simulate", action="store_true", help="judge by playing the moves on, which is slower")
    add("--seconds", type=seconds, metavar="N", help="the time for each endgame or simulation")
    add("--seed", type=int, default=0, metavar="N", help="simulate other draws")
    add("--html", metavar="FILE", help="also write one game as a page to step through")
    only = parser.add_mutually_exclusive_group().add_argument
    only("--summary", action="store_true", help="print only each player's totals")
    only("--missed", action="store_true", help="print only the missed bingos, as a word list")
    parser.add_force()
    add_board_options(parser)
    parser.examples(
        "game.gcg",
        "game.gcg --html report.html --summary",
        "games/ --player ann --summary",
        "games/ --player ann --missed | dawg-solver cards add -",
        "partia.gcg --lexicon osps.dawg --tiles polish",
    )


def run_review(args: Namespace) -> int:
    if args.html is None:
        reviewer = Reviewer(args, player=args.player, top=0 if args.missed else 1)
        games = reviewer.games()
    else:
        _check_page(args)
        reviewer = Reviewer(args, player=None, top=_ADVICE_ON_A_PAGE)
        games = (_after_writing_page(game, args) for game in reviewer.games())
    games = (game for game in games if game.turns)
    if (first := next(games, None)) is None:
        if args.player is not None:
            reviewer.explain_absence(args.player)
        return status(False, reviewer.failed)
    report = _report_missed if args.missed else _report
    return status(report(chain([first], games), args), reviewer.failed)


def _are_several(args: Namespace) -> bool:
    return len(args.games) > 1 or os.path.isdir(args.games[0])


def _check_page(args: Namespace) -> None:
    check_output_named("--html", args.html, "report.html")
    for game in args.games:
        note_input(game, game)
    check_output(args.html, Kind.PAGE)
    if _are_several(args):
        raise DawgSolverError("--html shows one game; name a single record")


def _after_writing_page(game: ReviewedGame, args: Namespace) -> ReviewedGame:
    """The page has the turns of both players, and what is printed only those of --player."""
    from dawg_solver.report import html_report

    record = game.record
    wanted = record.players if args.player is None else record.nicknames(args.player)
    turns = [turn for turn in game.turns if turn.player in wanted]
    if turns:
        write_atomically(args.html, html_report(record, game.turns, player=args.player).encode())
    elif not game.turns:
        raise DawgSolverError(f"{source_name(game.path)}: the game has no turn to show on a page")
    return game._replace(turns=turns)


def _report_missed(games: Iterable[ReviewedGame], args: Namespace) -> bool:
    words = missed_bingos(turn for game in games for turn in game.turns)
    if args.json:
        for word in words:
            print_json({"word": word})
    else:
        print_lines(words)
    return bool(words)


def _report(games: Iterable[ReviewedGame], args: Namespace) -> bool:
    summaries = summarize_players(_shown(games, args))
    for summary in summaries:
        if not args.json:
            show_summary(summary)
        elif args.summary:
            print_json(summary.to_dict())
    return bool(summaries)


def _shown(games: Iterable[ReviewedGame], args: Namespace) -> Iterator[TurnReview]:
    """Print each game as it is done, and pass its turns on."""
    for path, record, turns in games:
        if args.json and not args.summary:
            for turn in turns:
                print_json(turn.to_dict() | {"file": path})
        elif not args.summary:
            show_game(record, turns, source_name(path) if _are_several(args) else None)
        yield from turns
