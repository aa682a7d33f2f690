"""The `moves` command."""

from __future__ import annotations

import os
import re
import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import islice

from dawg_solver.board import Board, Move, Position, read_cgp, read_grid
from dawg_solver.board.records.cgp import split_fields
from dawg_solver.cli.answers import answer_all, status
from dawg_solver.cli.parser import Parser, open_lexicon, positive
from dawg_solver.cli.streams import print_json
from dawg_solver.cli.views.board import (
    add_board_options,
    move_fields,
    open_recorded_lexicon,
    show_board,
    show_rack,
    show_table,
)
from dawg_solver.errors import BoardError, RackError
from dawg_solver.formats.text import read_text

_SCREENFUL = 20  # moves that a terminal shows unless asked for more
_LARGEST_FILE = 1 << 18
_CGP_ROWS = re.compile(r"\s*(?=[^\s.]*[0-9])[^\s./]+(/[^\s./]*)+(\s|$)")


def configure_moves(parser: Parser) -> None:
    add = parser.add_argument
    add("board", metavar="BOARD", help="CGP text, or a file (or -) with CGP or a grid of letters")
    add("rack", nargs="?", metavar="RACK", help="(default: the CGP's); - reads one rack a line")
    add("--top", type=positive, metavar="N", help=f"only the best N ({_SCREENFUL} on a terminal)")
    add("--through", metavar="SQUARE", help="only words that cover this square, such as H8")
    add("--bingos", action="store_true", help="only moves that place a full rack")
    add_board_options(parser)
    parser.examples(
        'board.txt "retain?" --top 5',
        '"15/15/15/15/15/15/15/3KRONA7/15/15/15/15/15/15/15 CEIRSTU/ 0/28 0" --bingos',
    )


def run_moves(args: Namespace) -> int:
    if args.board == args.rack == "-":
        raise BoardError("standard input can hold the board or the racks, but not both")
    position = _read_position(args)
    board = position.board
    if args.through is not None:
        board.layout.locate(args.through)
    if args.rack == "-":
        return answer_all(["-"], lambda r: _answer(board, r, args), key="rack", json=args.json)
    rack = position.racks[0] if args.rack is None else args.rack
    if not rack.strip():
        raise RackError('there is no rack; give one after the board, as in "retain?"')
    return status(_answer(board, rack, args))


def _read_position(args: Namespace) -> Position:
    source, text = "", args.board
    if text == "-":
        text = read_text(sys.stdin.buffer, limit=_LARGEST_FILE)
    elif os.path.exists(text) or not ("\n" in text or _CGP_ROWS.match(text)):
        source, text = f"{text}: ", read_text(text, limit=_LARGEST_FILE)
    bare = re.sub(r"(?m)^[ \t]*#.*", "", text)
    try:
        if "/" in bare:
            _, opcodes = split_fields(bare)
            lexicon, tiles = open_recorded_lexicon(args, opcodes.get("ld"))
            return read_cgp(bare, lexicon, layout=args.layout, tiles=tiles)
        return Position(read_grid(text, open_lexicon(args), layout=args.layout))
    except BoardError as error:
        raise BoardError(f"{source}{error}") from None


def _answer(board: Board, rack: str, args: Namespace) -> bool:
    rack = board.lexicon.tiles.join(rack)
    moves: Sequence[Move]
    if args.top == 1 and not sys.stdout.isatty():
        best = board.best_move(rack, through=args.through, bingos=args.bingos)
        moves = [best] if best else []
    else:
        moves = board.moves(rack, through=args.through, bingos=args.bingos)
    if args.json:
        print_json({"rack": rack, "moves": list(map(move_fields, islice(moves, args.top)))})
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
