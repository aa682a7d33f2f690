"""Reviews the files and folders that a command names, going on after a broken one."""

from __future__ import annotations

import os
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from dawg_solver.board import GameRecord, Layout, Leaves, TurnReview, review_game
from dawg_solver.cli.commands.positions import Lexicons, read_record, source_name
from dawg_solver.cli.streams import complain
from dawg_solver.cli.views.advice import why_by_score
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import TileSet

_MOST_NAMED = 10  # players


class ReviewedGame(NamedTuple):
    path: str
    record: GameRecord
    turns: list[TurnReview]


class Reviewer:
    """A fault in one file is reported, but one in an option ends the command."""

    def __init__(self, args: Namespace, *, player: str | None, top: int) -> None:
        self._args, self._player, self._top = args, player, top
        self._lexicons = Lexicons(args)
        self._layout = None if args.layout is None else Layout.load(args.layout)
        self._leaves = None if args.leaves is None else Leaves.load(args.leaves)
        self._players: dict[str, None] = {}  # of all the games, in the order met
        self._said: set[str] = set()
        self.failed = False

    def games(self) -> Iterator[ReviewedGame]:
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

    def _game(self, path: str) -> ReviewedGame | None:
        try:
            record = read_record(path)
        except (DawgSolverError, OSError) as error:
            self._fail(path, getattr(error, "strerror", None) or error)
            return None
        try:
            lexicon, tiles = self._lexicons.for_file(record.pragmas)
        except DawgSolverError as error:
            self._lexicons.for_file({})  # raises if the tiles that the file names are not the cause
            self._fail(path, error)
            return None
        try:
            return ReviewedGame(path, record, self._review(path, record, lexicon, tiles))
        except DawgSolverError as error:
            self._fail(path, error)
            return None

    def _review(
        self, path: str, record: GameRecord, lexicon: Lexicon, tiles: TileSet | None
    ) -> list[TurnReview]:
        args = self._args
        with self._each_warning_once(), ProgressBar(f"Reviewing {os.path.basename(path)}") as bar:
            turns = review_game(
                record,
                lexicon,
                layout=self._layout,
                tiles=tiles,
                player=self._player,
                top=self._top,
                leaves=self._leaves,
                simulate=args.simulate,
                seconds=args.seconds,
                seed=args.seed,
                progress=bar.update,
            )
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
