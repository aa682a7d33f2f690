"""The `advise` command."""

from __future__ import annotations

import sys
from argparse import Namespace

from dawg_solver.board import Leaves, Position, Ranking, posed, rank_moves
from dawg_solver.board.play.ranking import SOLVING_SECONDS, is_pre_endgame, usual_seconds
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
from dawg_solver.cli.views.advice import advice_record, piped_row, remarks_on, show_advice
from dawg_solver.cli.views.board import show_table
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError

_SIMULATION_OPTIONS = ("plies", "iterations", "seed", "threads", "candidates")


def configure_advise(parser: Parser) -> None:
    add = parser.add_argument
    add_position(parser)
    add("--top", type=positive, default=10, metavar="N", help="the best N (default: %(default)s)")
    plays = 'also rank this play: "8D WORD", "swap ABC" or pass; may be repeated'
    add("--include", action="append", default=[], metavar="MOVE", help=plays)
    add("--opponent", default="", metavar="TILES", help="tiles known to be on the other rack")
    add("--scores", metavar="N/N", help="the mover's score and the opponent's, as in 120/95")
    add_leaves(parser)
    add("--simulate", action="store_true", help="play them on, and rank by the chance of winning")
    add(
        "--seconds",
        type=seconds,
        metavar="N",
        help=f"the most time for a simulation, or for solving (which gets {SOLVING_SECONDS})",
    )
    add("--candidates", type=positive, metavar="N", help="moves to simulate (10, or --top if more)")
    add("--plies", type=positive, metavar="N", help="turns that a simulation looks ahead (2)")
    add("--iterations", type=positive, metavar="N", help="the most draws for each move (1,000)")
    add("--seed", type=int, metavar="N", help="simulate the same draws every time")
    add("--threads", type=positive, metavar="N", help="(default: one for each core)")
    add_board_options(parser)
    parser.examples(
        'empty "aoooo??"',
        "game.gcg --turn 12 --simulate --seconds 5",
        '"8D KRONA" ceirstu --include "E7 CRUISE" --scores 0/28 --opponent Q --simulate',
        "endgame.cgp --top 1 --svg best.svg",
    )


def run_advise(args: Namespace) -> int:
    given = [name for name in _SIMULATION_OPTIONS if getattr(args, name) is not None]
    if given and not args.simulate:
        raise DawgSolverError(f"--{given[0]} is for a simulation; add --simulate")
    position = posed(open_position(args), scores=args.scores)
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
        for remark in remarks_on(ranking):
            complain(remark)
    return bool(ranking.advice)


def _rank(position: Position, leaves: Leaves | None, args: Namespace) -> Ranking:
    if not position.racks[0]:  # an empty line in a stream
        return Ranking(basis="equity", advice=())
    usual = usual_seconds(position, seed=args.seed, iterations=args.iterations)
    solves = not position.bag_size or is_pre_endgame(position)
    with ProgressBar("Solving" if solves else "Simulating") as bar:
        return rank_moves(
            position,
            top=args.top,
            include=args.include,
            opponent=args.opponent,
            candidates=args.candidates,
            leaves=leaves,
            simulate=args.simulate,
            seconds=usual if args.seconds is None else args.seconds,
            plies=args.plies or 2,
            iterations=args.iterations,
            seed=args.seed,
            threads=args.threads,
            progress=bar.update,
        )
