"""The `review` command."""

from __future__ import annotations

import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from dawg_solver.board import (
    GameRecord,
    Layout,
    Leaves,
    TurnReview,
    missed_bingos,
    review_game,
    summarize_players,
)
from dawg_solver.cli.answers import status
from dawg_solver.cli.commands.game_options import Lexicons
from dawg_solver.cli.commands.positions import (
    add_board_options,
    add_leaves,
    content_of,
    record_in,
    seconds,
    source_name,
)
from dawg_solver.cli.options import check_output_named, lexicon_name, positive
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import complain, print_json, print_lines, remark
from dawg_solver.cli.views.advice import why_by_score
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.cli.views.review import show_game, show_summary
from dawg_solver.errors import DawgSolverError, MismatchWarning
from dawg_solver.formats.atomic import check_output, write_atomically
from dawg_solver.formats.kinds import FileKind

_ADVICE_ON_A_PAGE = 5
_MOST_NAMED = 10  # players


def configure_review(parser: Parser) -> None:
    add = parser.add_argument
    add("games", nargs="+", metavar="GAME.gcg", help="records, folders of them, or - for a pipe")
    add("--player", metavar="NAME", help="only the turns of this nickname or full name")
    add_leaves(parser)
    add("--simulate", action="store_true", help="judge by playing the moves on, which is slower")
    add("--seconds", type=seconds, metavar="N", help="the time for each endgame or simulation")
    add("--seed", type=int, default=0, metavar="N", help="simulate other draws")
    add("--threads", type=positive, metavar="N", help="(default: one for each core)")
    add("--html", metavar="FILE", help="also write one game as a page to step through")
    only = parser.add_mutually_exclusive_group().add_argument
    only("--summary", action="store_true", help="print only each player's totals")
    only("--missed", action="store_true", help="print only the missed bingos, as a word list")
    add("--likeliest", type=positive, metavar="N", help="with --missed, only a turn's N likeliest")
    parser.add_force()
    add_board_options(parser)
    parser.examples(
        "game.gcg",
        "game.gcg --html report.html --summary",
        "games/ --player ann --summary",
        "games/ --player ann --missed --likeliest 3 | dawg-solver cards add -",
        "partia.gcg --lexicon osps.dawg --tiles polish",
    )


def run_review(args: Namespace) -> int:
    if args.likeliest and not args.missed:
        raise DawgSolverError("--likeliest chooses among the missed bingos; add --missed")
    if args.html is None:
        reviewer = _Reviewer(args, player=args.player, top=0 if args.missed else 1)
        games = reviewer.games()
    else:
        _check_page(args)
        reviewer = _Reviewer(args, player=None, top=_ADVICE_ON_A_PAGE)
        games = (_after_writing_page(game, args) for game in reviewer.games())
    games = (game for game in games if game.turns)
    if (first := next(games, None)) is None:
        if args.player is not None:
            reviewer.explain_absence(args.player)
        return status(False, reviewer.failed)
    report = _report_missed if args.missed else _report
    if found := report(chain([first], games), args):
        sys.stdout.flush()
        remark(f"judged by the lexicon {'; '.join(reviewer.lexicons_used)}")
    return status(found, reviewer.failed)


def _are_several(args: Namespace) -> bool:
    return len(args.games) > 1 or os.path.isdir(args.games[0])


def _check_page(args: Namespace) -> None:
    check_output_named("--html", args.html, "report.html")
    if _are_several(args):
        check_output(args.html, FileKind.PAGE)  # `--html *.gcg` takes a game for the page
        raise DawgSolverError("--html shows one game; name a single record")


def _after_writing_page(game: _ReviewedGame, args: Namespace) -> _ReviewedGame:
    """The page has the turns of both players, and what is printed only those of --player."""
    from dawg_solver.report import html_report

    record = game.record
    wanted = record.players if args.player is None else record.nicknames(args.player)
    turns = [turn for turn in game.turns if turn.player in wanted]
    if turns:
        with warnings.catch_warnings(action="ignore", category=MismatchWarning):  # said already
            page = html_report(record, game.turns, player=args.player)
        write_atomically(args.html, page.encode())
    elif not game.turns:
        raise DawgSolverError(f"{source_name(game.path)}: the game has no turn to show on a page")
    return game._replace(turns=turns)


def _report_missed(games: Iterable[_ReviewedGame], args: Namespace) -> bool:
    words = missed_bingos((t for game in games for t in game.turns), likeliest=args.likeliest)
    if args.json:
        for word in words:
            print_json({"word": word})
    else:
        print_lines(words)
    return bool(words)


def _report(games: Iterable[_ReviewedGame], args: Namespace) -> bool:
    summaries = summarize_players(_shown(games, args))
    for summary in summaries:
        if not args.json:
            show_summary(summary)
        elif args.summary:
            print_json(summary.to_dict())
    return bool(summaries)


def _shown(games: Iterable[_ReviewedGame], args: Namespace) -> Iterator[TurnReview]:
    """Print each game as it is done, and pass its turns on."""
    for path, record, turns in games:
        if args.json and not args.summary:
            for turn in turns:
                result = record.result() if turn is turns[-1] else None
                print_json(turn.to_dict() | {"file": path, "result": result})
        elif not args.summary:
            show_game(record, turns, source_name(path) if _are_several(args) else None)
        yield from turns


class _ReviewedGame(NamedTuple):
    path: str
    record: GameRecord
    turns: list[TurnReview]


class _Reviewer:
    """A fault in one file is reported, but one in an option ends the command."""

    def __init__(self, args: Namespace, *, player: str | None, top: int) -> None:
        self._args, self._player, self._top = args, player, top
        self._lexicons = Lexicons(args)
        self._layout = None if args.layout is None else Layout.load(args.layout)
        self._leaves = None if args.leaves is None else Leaves.load(args.leaves)
        self._players: dict[str, None] = {}  # of all the games, in the order met
        self._said: set[str] = set()
        self.lexicons_used: dict[str, None] = {}
        self.failed = False

    def games(self) -> Iterator[_ReviewedGame]:
        for path in self._paths():
            if game := self._game(path):
                self._players |= dict.fromkeys(game.record.players)
                yield game

    def explain_absence(self, player: str) -> None:
        """Say who did play."""
        if names := list(self._players):
            shown = ", ".join(names[:_MOST_NAMED]) + ", ..." * (len(names) > _MOST_NAMED)
            complain(f"there is no turn by {player}; the players are {shown}")

    def _paths(self) -> Iterator[str]:
        for path in self._args.games:
            if path == "-" or not os.path.isdir(path):
                yield path
                continue
            walk = os.walk(path, onerror=lambda error: self._fail(error.filename, error.strerror))
            files = (os.path.join(folder, name) for folder, _, names in walk for name in names)
            records = sorted(filter(_is_named_as_record, files))
            if not records:
                self._fail(path, "this folder has no .gcg files")
            yield from records

    def _game(self, path: str) -> _ReviewedGame | None:
        try:
            record = record_in(content_of(path), source_name(path))
        except (DawgSolverError, OSError) as error:
            self._fail(path, getattr(error, "strerror", None) or error)
            return None
        try:
            return _ReviewedGame(path, record, self._review(path, record))
        except DawgSolverError as error:
            self._lexicons.for_file()  # raises if the options are the cause, and not the file
            self._fail(path, error)
            return None

    def _review(self, path: str, record: GameRecord) -> list[TurnReview]:
        args = self._lexicons.options_of(record, path)
        lexicon, tiles = self._lexicons.for_file(record.named, args)
        with self._each_warning_once(), ProgressBar(f"Reviewing {os.path.basename(path)}") as bar:
            turns = review_game(
                record,
                lexicon,
                layout=self._layout or args.layout,
                tiles=tiles,
                player=self._player,
                top=self._top,
                leaves=self._leaves,
                simulate=args.simulate,
                seconds=args.seconds,
                seed=args.seed,
                threads=args.threads,
                progress=bar.update,
            )
        self.lexicons_used[f"{lexicon_name(args)}, of {len(lexicon):,} words"] = None
        if any(turn.basis == "score" for turn in turns):
            self._say_once(why_by_score(turns[0].board))
        return turns

    @contextmanager
    def _each_warning_once(self) -> Iterator[None]:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: self._say_once(str(message))
            yield

    def _say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            complain(message)

    def _fail(self, path: str, reason: object) -> None:
        self.failed, name = True, source_name(path)
        complain(reason if str(reason).startswith(f"{name}:") else f"{name}: {reason}")


def _is_named_as_record(path: str) -> bool:
    """Hidden files, such as the ._game.gcg that macOS leaves, are no records, and nor are pipes."""
    name = os.path.basename(path)
    is_special = os.path.exists(path) and not os.path.isfile(path)
    return name.lower().endswith(".gcg") and not name.startswith(".") and not is_special
