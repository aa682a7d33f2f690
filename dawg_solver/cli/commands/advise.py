"""The `advise` command."""

from __future__ import annotations

import sys
from argparse import Namespace

from dawg_solver.board import Leaves, Position, Ranking, posed, rank_moves
from dawg_solver.cli.commands.positions import (
    add_board_options,
    add_leaves,
    add_position,
    answer_racks,
    open_leaves,
    open_position,
    save_picture,
    seconds,
)
from dawg_solver.cli.options import positive
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import complain, print_json
from dawg_solver.cli.views.advice import advice_record, doubt_of, piped_row, show_advice
from dawg_solver.cli.views.board import show_table
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError

_ENDGAME_SECONDS = 10
_SIMULATION_OPTIONS = ("plies", "iterations", "seed", "threads")


def configure_advise(parser: Parser) -> None:
    add = parser.add_argument
    add_position(parser)
    add("--top", type=positive, default=10, metavar="N", help="the best N (default: %(default)s)")
    add_leaves(parser)
    add("--simulate", action="store_true", help="play them on, and rank by the chance of winning")
    add(
        "--seconds",
        type=seconds,
        metavar="N",
        help=f"the most time for a simulation, or for an endgame (which gets {_ENDGAME_SECONDS})",
    )
    add("--plies", type=positive, metavar="N", help="turns that a simulation looks ahead (2)")
    add("--iterations", type=positive, metavar="N", help="the most draws for each move (1,000)")
    add("--seed", type=int, metavar="N", help="simulate the same draws every time")
    add("--threads", type=positive, metavar="N", help="(default: one for each core)")
    add_board_options(parser)
    parser.examples(
        'empty "aoooo??"',
        "game.gcg --turn 12 --simulate --seconds 5",
        "endgame.cgp --top 1 --svg best.svg",
    )


def run_advise(args: Namespace) -> int:
    given = [name for name in _SIMULATION_OPTIONS if getattr(args, name) is not None]
    if given and not args.simulate:
        raise DawgSolverError(f"--{given[0]} is for a simulation; add --simulate")
    position = open_position(args)
    leaves = open_leaves(args, position.board)
    return answer_racks(args, position, lambda rack: _answer(position, rack, leaves, args))


def _answer(position: Position, rack: str, leaves: Leaves | None, args: Namespace) -> bool:
    tiles = position.board.lexicon.tiles
    rack = tiles.join(rack)
    position = posed(position, rack=rack)
    ranking = _rank(position, leaves, args)
    if ranking.advice:
        save_picture(args, position.board, ranking.advice[0].move, rack)
    if args.json:
        print_json(advice_record(position, rack, ranking))
    elif sys.stdout.isatty():
        show_advice(position, ranking)
    else:
        start = [rack] * (args.rack == "-")
        show_table((), (start + piped_row(tiles, ranking, advice) for advice in ranking.advice))
        if doubt := doubt_of(ranking):
            complain(doubt)
    return bool(ranking.advice)


def _rank(position: Position, leaves: Leaves | None, args: Namespace) -> Ranking:
    if not position.racks[0]:  # an empty line in a stream
        return Ranking(basis="equity", advice=())
    limit = args.seconds
    if limit is None and not position.bag_size:
        limit = _ENDGAME_SECONDS
    with ProgressBar("Simulating" if position.bag_size else "Solving") as bar:
        return rank_moves(
            position,
            top=args.top,
            leaves=leaves,
            simulate=args.simulate,
            seconds=limit,
            plies=args.plies or 2,
            iterations=args.iterations,
            seed=args.seed,
            threads=args.threads,
            progress=bar.update,
        )
