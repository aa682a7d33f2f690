"""The `review` command."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dawg_solver.board import (
    GameRecord,
    Layout,
    TurnReview,
    missed_bingos,
    review_game,
    summarize_players,
)
from dawg_solver.cli.answers import status
from dawg_solver.cli.commands.positions import (
    Lexicons,
    add_board_options,
    add_leaves,
    read_record,
    seconds,
    source_name,
)
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import complain, print_json, print_lines
from dawg_solver.cli.views.advice import no_leaves
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.cli.views.review import show_game, show_summary
from dawg_solver.errors import DawgSolverError


def configure_review(parser: Parser) -> None:
    add = parser.add_argument
    add("games", nargs="+", metavar="GAME.gcg", help="records, folders of them, or - for a pipe")
    add("--player", metavar="NAME", help="only the turns of this nickname or full name")
    add_leaves(parser)
    add("--simulate", action="store_true", help="judge by playing the moves on, which is slower")
    add("--seconds", type=seconds, metavar="N", help="the time for each endgame or simulation")
    add("--seed", type=int, default=0, metavar="N", help="simulate other draws")
    only = parser.add_mutually_exclusive_group().add_argument
    only("--summary", action="store_true", help="print only each player's totals")
    only("--missed", action="store_true", help="print only the missed bingos, as a word list")
    add_board_options(parser)
    parser.examples(
        "game.gcg",
        "games/ --player ann --summary",
        "games/ --player ann --missed | dawg-solver cards add -",
        "partia.gcg --lexicon osps.dawg --tiles polish",
    )


def run_review(args: Namespace) -> int:
    reviewer = _Reviewer(args)
    games = reviewer.games()
    if args.missed:
        words = missed_bingos(turn for game in games for turn in game.turns)
        if args.json:
            for word in words:
                print_json({"word": word})
        else:
            print_lines(words)
        found = bool(words)
    else:
        summaries = summarize_players(_shown(games, args, reviewer.several))
        for summary in summaries:
            if not args.json:
                show_summary(summary)
            elif args.summary:
                print_json(summary.to_dict())
        found = bool(summaries)
    reviewer.explain_silence()
    return status(found, reviewer.failed)


class _Game(NamedTuple):
    path: str
    record: GameRecord
    turns: list[TurnReview]


def _shown(games: Iterable[_Game], args: Namespace, several: bool) -> Iterator[TurnReview]:
    """Print each game as it is done, and pass its turns on."""
    for path, record, turns in games:
        if args.json and not args.summary:
            for turn in turns:
                print_json(turn.to_dict() | {"file": path})
        elif turns and not args.summary:
            show_game(record, turns, source_name(path) if several else None)
        yield from turns


class _Reviewer:
    """Reviews the files one by one. A broken one is reported, and does not stop the rest."""

    def __init__(self, args: Namespace) -> None:
        self._args, self._lexicons = args, Lexicons(args)
        self._layout = None if args.layout is None else Layout.load(args.layout)
        self._others: dict[str, None] = {}  # the players of games that --player is not in
        self._found_player = False
        self._said: set[str] = set()
        self.failed = False
        self.several = len(args.games) > 1 or os.path.isdir(args.games[0])

    def games(self) -> Iterator[_Game]:
        for path in self._paths():
            try:
                record = self._read(path)
                turns = self._review(path, record) if record else []
            except DawgSolverError as error:
                name = source_name(path)
                self._fail(error if str(error).startswith(name) else f"{name}: {error}")
                continue
            if record:
                self._notice(record, turns)
                yield _Game(path, record, turns)

    def explain_silence(self) -> None:
        if self._args.player is not None and self._others and not self._found_player:
            others = ", ".join(list(self._others)[:10]) + ", ..." * (len(self._others) > 10)
            complain(f"there is no turn by {self._args.player}; the players are {others}")

    def _paths(self) -> Iterator[str]:
        for path in self._args.games:
            if path == "-" or not os.path.isdir(path):
                yield path
                continue
            walk = os.walk(path, onerror=lambda e: self._fail(f"{e.filename}: {e.strerror}"))
            files = (os.path.join(folder, name) for folder, _, names in walk for name in names)
            records = sorted(filter(_is_named_as_record, files))
            if not records:
                self._fail(f"{path}: this folder has no .gcg files")
            yield from records

    def _read(self, path: str) -> GameRecord | None:
        try:
            return read_record(path)
        except OSError as error:  # of this file alone, unlike one from the lexicon
            self._fail(f"{source_name(path)}: {error.strerror or error}")
            return None

    def _review(self, path: str, record: GameRecord) -> list[TurnReview]:
        args = self._args
        lexicon, tiles = self._lexicons.for_file(record.pragmas)
        with ProgressBar(f"Reviewing {source_name(path)}") as bar:
            return review_game(
                record,
                lexicon,
                layout=self._layout,
                tiles=tiles,
                player=args.player,
                top=0 if args.missed else 1,
                leaves=args.leaves,
                simulate=args.simulate,
                seconds=args.seconds,
                seed=args.seed,
                progress=bar.update,
            )

    def _notice(self, record: GameRecord, turns: list[TurnReview]) -> None:
        self._found_player |= bool(turns)
        self._others |= dict.fromkeys(record.players)
        by_score = {no_leaves(turn.board.lexicon.tiles) for turn in turns if turn.basis == "score"}
        for message in by_score - self._said:
            complain(message)
        self._said |= by_score

    def _fail(self, message: object) -> None:
        self.failed = True
        complain(message)


def _is_named_as_record(path: str) -> bool:
    """Hidden files, such as the ._game.gcg that macOS leaves, are no records, and nor are pipes."""
    name = os.path.basename(path)
    is_special = os.path.exists(path) and not os.path.isfile(path)
    return name.lower().endswith(".gcg") and not name.startswith(".") and not is_special
