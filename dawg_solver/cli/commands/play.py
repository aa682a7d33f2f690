"""The `play` command."""

from __future__ import annotations

import os
import sys
import time
from argparse import Namespace
from collections.abc import Sequence

from dawg_solver.board import (
    Board,
    CasualPlayer,
    ExpertPlayer,
    Game,
    GameRecord,
    GreedyPlayer,
    Leaves,
    MasterPlayer,
    Player,
    play_match,
)
from dawg_solver.board.analysis.leaves import leaves_for
from dawg_solver.cli.commands.game_options import Lexicons, settings_of
from dawg_solver.cli.commands.positions import (
    add_board_options,
    add_leaves,
    blaming,
    content_of,
    open_leaves,
    record_in,
    seconds,
)
from dawg_solver.cli.options import count, lexicon_name, positive, refuse
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, complain
from dawg_solver.cli.views.human import Humans, Quit
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.cli.views.standings import show_standings
from dawg_solver.cli.views.transcript import JsonTranscript, Transcript
from dawg_solver.errors import DawgSolverError
from dawg_solver.files.inputs import release_input
from dawg_solver.formats.atomic import SharedFile, check_output
from dawg_solver.formats.kinds import FileKind

_KINDS = ("human", "casual", "greedy", "expert", "master")
_DEFAULT_KINDS = ["human", "casual"]


def configure_play(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--players",
        type=_kinds,
        metavar="A,B",
        help=f"two to four of {', '.join(_KINDS)}, in order of play (default: human,casual)",
    )
    add("--seed", type=int, metavar="N", help="play the same game every time")
    add(
        "--save",
        metavar="GAME.gcg",
        help="record a two-player game after every turn; an earlier game is kept as GAME.1.gcg",
    )
    add("--resume", metavar="GAME.gcg", help="go on with a saved game")
    add("--delay", type=seconds, default=0, metavar="SECONDS", help="wait before computers move")
    add("--games", type=positive, metavar="N", help="play N games quietly, and sum them up")
    add("--pairs", action="store_true", help="with --games, play each deal from every seat")
    add("--workers", type=positive, metavar="N", help="with --games (default: one for each core)")
    spots, draws = CasualPlayer().tries, MasterPlayer().iterations
    add("--tries", type=count, metavar="N", help=f"spots that casual looks at in a turn ({spots})")
    add(
        "--iterations", type=positive, metavar="N", help=f"master's most draws for a move ({draws})"
    )
    parser.add_force()
    add_leaves(parser)
    add_board_options(parser)
    parser.examples(
        "--players human,expert --save game.gcg",
        "--resume game.gcg",
        "--players greedy,casual,casual,casual --seed 1 --delay 1",
        "--players expert,greedy --games 1000 --pairs",
    )


def _kinds(text: str) -> list[str]:
    kinds = text.lower().replace(",", " ").split()
    if not (2 <= len(kinds) <= 4 and set(kinds) <= set(_KINDS)):
        refuse(f"two to four of {', '.join(_KINDS)}", text)
    return kinds


def run_play(args: Namespace) -> int:
    _check_options(args)
    seen = None
    if args.resume is None:
        kinds = _seated(args.players or _DEFAULT_KINDS, args)
        lexicon, tiles = Lexicons(args).for_file()
        game = Game(lexicon, kinds, seed=args.seed, layout=args.layout, tiles=tiles)
    else:
        game, record, seen = _resume(args)
        kinds = _seated_again(game, record, args)
    leaves = open_leaves(args, game.board)
    computers = {
        seat: _computer(kind, game.board, leaves, args)
        for seat, kind in enumerate(kinds)
        if kind != "human"
    }
    if args.games:
        _play_many(game, list(computers.values()), args)
    else:
        _play_one(game, computers, leaves, _Saver(game, args, seen), args)
    return FOUND


def _check_options(args: Namespace) -> None:
    for option in ("save", "resume"):
        if getattr(args, option) == "" or (option == "resume" and args.resume == "-"):
            raise DawgSolverError(f"--{option} needs the name of a file, such as game.gcg")
        if getattr(args, option) and (args.games or len(args.players or "AB") != 2):
            raise DawgSolverError(f"--{option} is for a single game of two players")
    for option in ("pairs", "workers"):
        if getattr(args, option) and not args.games:
            raise DawgSolverError(f"--{option} is for a match; add --games N")


def _seated(kinds: list[str], args: Namespace) -> list[str]:
    if "human" in kinds and (args.games or args.json):
        option = "--games" if args.games else "--json"
        raise DawgSolverError(f"{option} is for computers only; try --players greedy,casual")
    return kinds


def _seated_again(game: Game, record: GameRecord, args: Namespace) -> list[str]:
    """Who plays a resumed game. A human's own saved game goes on being saved where it is."""
    kinds = [nickname.rstrip("12") for nickname in record.players]
    is_ours = record.seed is not None and set(kinds) <= set(_KINDS)
    if not is_ours:
        kinds = _DEFAULT_KINDS[:: -1 if game.to_move else 1]
    kinds = _seated(args.players or kinds, args)
    if "human" in kinds and args.save is None:
        if is_ours:
            args.save = args.resume
        else:
            complain(f"this game is not being saved; --save {args.resume} would add to its record")
    return kinds


def _computer(kind: str, board: Board, leaves: Leaves | None, args: Namespace) -> Player:
    if kind == "casual":
        return CasualPlayer() if args.tries is None else CasualPlayer(tries=args.tries)
    if kind == "greedy":
        return GreedyPlayer()
    leaves = leaves_for(leaves, board.lexicon.tiles, board.layout)  # refused before the game starts
    if kind == "expert":
        return ExpertPlayer(leaves=leaves)
    iterations = args.iterations or MasterPlayer().iterations
    return MasterPlayer(leaves=leaves, iterations=iterations, threads=1 if args.games else None)


def _play_one(
    game: Game, computers: dict[int, Player], leaves: Leaves | None, saver: _Saver, args: Namespace
) -> None:
    seats = set(range(len(game.names))) - set(computers)
    view = _view(game, seats, args.json)
    humans = Humans(game, seats, view, leaves)
    saver.save()
    view.begin_game()
    try:
        while not game.is_over:
            sys.stdout.flush()
            if game.to_move in seats:
                turn = humans.act()
            else:
                time.sleep(args.delay if game.turns else 0)
                with ProgressBar(f"{game.names[game.to_move]} is thinking"):
                    turn = game.take_turn(computers[game.to_move].choose(game.situation))
            saver.save()
            if turn:
                view.report(turn)
    except Quit:
        view.stop(saver.name)
    else:
        view.end_game()
        if saver.name != args.save:  # a screen has wiped the first notice
            complain(f"this game is saved in {saver.name}")


def _view(game: Game, humans: set[int], json: bool) -> Transcript:
    if humans and _is_interactive():
        from dawg_solver.cli.views.game_screen import GameScreen

        return GameScreen(game, humans)
    return (JsonTranscript if json else Transcript)(game, humans)


def _is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _play_many(first: Game, players: Sequence[Player], args: Namespace) -> None:
    with ProgressBar("Playing", args.games) as bar:
        match = play_match(
            first.board.lexicon,
            players,
            args.games,
            seed=first.seed,
            pairs=args.pairs,
            layout=first.board.layout,
            tiles=first.board.lexicon.tiles,
            workers=args.workers,
            progress=bar.update,
        )
    show_standings(match, args.json)


class _Saver:
    """Saves a game where --save says, if it does. `seen` is the content of a resumed record."""

    def __init__(self, game: Game, args: Namespace, seen: bytes | None) -> None:
        self._game, self._file = game, None
        if not (path := args.save):
            return
        if seen is not None and os.path.exists(path) and os.path.samefile(path, args.resume):
            release_input(path)
        else:
            seen = None
        check_output(path, FileKind.GAME if seen is None else None)
        self._file, self._settings = SharedFile(path, seen), settings_of(args)

    @property
    def name(self) -> str | None:
        return self._file.name if self._file else None

    def save(self) -> None:
        if not self._file:
            return
        path = self._file.name
        other = self._file.save(self._game.to_gcg(settings=self._settings).encode())
        if other == self._file.name:
            complain(f"something else has changed {path}, so this game is now saved in {other}")
        elif other:
            complain(f"this is another game; the earlier {path} is kept as {other}")


def _resume(args: Namespace) -> tuple[Game, GameRecord, bytes]:
    """The game, its record and the file's content. Options not given become the game's own."""
    with blaming(args.resume):
        record = record_in(data := content_of(args.resume), args.resume)
        lexicons = Lexicons(args)
        vars(args).update(vars(lexicons.options_of(record, args.resume, resuming=True)))
        if args.lexicon is None and record.seed is not None:
            complain(f"the record names no lexicon, so the game goes on with {lexicon_name(args)}")
        lexicon, tiles = lexicons.for_file(record.named)
        game = Game.resume(record, lexicon, seed=args.seed, layout=args.layout, tiles=tiles)
    return game, record, data
