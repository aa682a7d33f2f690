"""The `moves` command."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import islice

from dawg_solver.board import Board, Move
from dawg_solver.cli.answers import print_count
from dawg_solver.cli.commands.positions import (
    add_board_options,
    add_position,
    answer_racks,
    open_position,
    save_picture,
)
from dawg_solver.cli.options import positive
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import complain, print_json
from dawg_solver.cli.views.board import moves_record, show_board, show_rack, show_table
from dawg_solver.errors import BoardError

_SCREENFUL = 20  # moves that a terminal shows unless asked for more


def configure_moves(parser: Parser) -> None:
    add = parser.add_argument
    add_position(parser)
    add("--top", type=positive, metavar="N", help=f"only the best N ({_SCREENFUL} on a terminal)")
    add("--through", metavar="SQUARE", help="only words that cover this square, such as H8")
    add("--bingos", action="store_true", help="only moves that place a full rack")
    parser.add_count("moves")
    add_board_options(parser)
    parser.examples(
        'board.txt "retain?" --top 5',
        "game.gcg --turn 12 --svg board.svg",
        '"8D KRONA, E7 CRUISE" aeinrst --bingos',
    )


def run_moves(args: Namespace) -> int:
    position = open_position(args)
    try:
        position.board.check_supply()
    except BoardError as error:  # no reason to refuse a list of moves, as it is to refuse advice
        complain(error)
    if args.through is not None:
        position.board.layout.locate(args.through)
    return answer_racks(args, position, lambda rack: _answer(position.board, rack, args))


def _answer(board: Board, rack: str, args: Namespace) -> bool:
    rack = board.lexicon.tiles.join(rack)
    moves: Sequence[Move]
    if args.top == 1 and not sys.stdout.isatty():
        best = board.best_move(rack, through=args.through, bingos=args.bingos)
        moves = [best] if best else []
    else:
        moves = board.moves(rack, through=args.through, bingos=args.bingos)
    save_picture(args, board, moves[0] if moves else None, rack)
    if args.counting:
        count, labelled = min(len(moves), args.top or len(moves)), args.rack == "-"
        return print_count(count, key="rack", question=rack, labelled=labelled, json=args.json)
    if args.json:
        print_json(moves_record(rack, islice(moves, args.top)))
    elif sys.stdout.isatty():
        _show(board, rack, moves, args.top or _SCREENFUL)
    else:
        start = f"{rack}\t" if args.rack == "-" else ""
        for move in islice(moves, args.top):
            sys.stdout.write(f"{start}{move.square}\t{move.word}\t{move.score}\n")
    return bool(moves)


def _show(board: Board, rack: str, moves: Sequence[Move], top: int) -> None:
    show_board(board, moves[0] if moves else None)
    print()
    show_rack(board.lexicon.tiles, rack)
    if not moves:
        print("no moves")
        return
    rows = ((move.square, move.word, move.score) for move in moves[:top])
    show_table(("square", "word", "score"), rows)
    if len(moves) > top:
        print(f"the best {top:,} of {len(moves):,} moves; --top shows more")
