"""The arguments that the board's commands share, and the positions and records that they name."""

from __future__ import annotations

import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from dawg_solver._core.base.codec import quoted
from dawg_solver.board import Board, GameRecord, Move, Position, read_position
from dawg_solver.board.records.any_position import named_in
from dawg_solver.board.records.gcg import LARGEST_FILE, decode_record, is_record, parse_gcg
from dawg_solver.board.records.grid import is_move_list
from dawg_solver.board.records.record import Replay
from dawg_solver.cli.answers import answer_all, status
from dawg_solver.cli.commands.game_options import Lexicons
from dawg_solver.cli.options import check_output_named, positive, refuse
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import complain
from dawg_solver.errors import BoardError, GameRecordError, RackError
from dawg_solver.files.inputs import open_input
from dawg_solver.files.text import read_text

if TYPE_CHECKING:
    from dawg_solver.board import Leaves

_MOST_SECONDS = 3600
_CGP_ROWS = re.compile(r"\s*(?=[^\s.]*[0-9])[^\s./]+(/[^\s./]*)+(\s|$)")


def add_board_options(parser: Parser) -> None:
    """The options that every board command has."""
    parser.add_argument(
        "--layout",
        metavar="NAME_OR_FILE",
        help="standard, a TOML file, or super or wwf, which bring their tiles",
    )
    parser.add_lexicon_options()
    parser.add_json()


def add_position(parser: Parser) -> None:
    """Add what `open_position`, `answer_racks` and `save_picture` read."""
    add = parser.add_argument
    boards = 'empty, moves as in "8D KRONA, E7 CRUISE", CGP, or a file (or -), also a grid or GCG'
    add("board", metavar="BOARD", help=boards)
    add("rack", nargs="?", metavar="RACK", help="(default: the BOARD's); - reads one rack a line")
    add("--turn", type=positive, metavar="N", help="in a game, the position before this turn")
    add("--svg", metavar="FILE", help="also draw the board, with the best move on it")
    parser.add_force()


def add_leaves(parser: Parser) -> None:
    parser.add_argument(
        "--leaves",
        metavar="NAME_OR_FILE",
        help="leave values: a bundled table, or a .csv or .klv2 file (default: the tiles' own)",
    )


def open_leaves(args: Namespace, board: Board) -> Leaves | None:
    """The table that --leaves names, read once."""
    if args.leaves is None:
        return None
    from dawg_solver.board import Leaves

    return Leaves.load(args.leaves, tiles=board.lexicon.tiles)


def seconds(text: str) -> float:
    """The type of an argument that is a length of time."""
    number = text.isascii() and text.replace(".", "", 1).isdecimal()
    if not (number and float(text) <= _MOST_SECONDS):
        refuse(f"seconds from 0 to {_MOST_SECONDS}", text)
    return float(text)


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


@contextmanager
def blaming(source: str) -> Iterator[None]:
    """Put the name of a file before the faults that are found in it."""
    try:
        yield
    except GameRecordError as error:
        raise GameRecordError(f"{source}: {error}", error.line) from None
    except BoardError as error:
        raise BoardError(f"{source}: {error}") from None


def content_of(path: str) -> bytes:
    """A record or a position in a file, or for "-" on standard input."""
    with nullcontext(sys.stdin.buffer) if path == "-" else open_input(path) as file:
        return file.read(LARGEST_FILE + 1)


def record_in(data: bytes, name: str) -> GameRecord:
    """The game in a file's bytes. Its slips are named on standard error."""
    return _record(_decoded(data, name), name)


def open_position(args: Namespace) -> Position:
    """The position that BOARD and --turn stand for. Its slips are named on standard error."""
    position = _read_position(args)
    for fault in position.board.faults():
        complain(fault)
    return position


def _read_position(args: Namespace) -> Position:
    text = args.board
    if text == args.rack == "-":
        raise BoardError("standard input can hold the board or the racks, but not both")
    if args.svg is not None:
        if args.rack == "-":
            raise BoardError("--svg draws one rack, so it cannot take racks from standard input")
        check_output_named("--svg", args.svg, "board.svg")
    # A missing file's name, as `b2 final.txt`, can look like a move.
    has_words = bool(text.split()[1:]) and not text.lower().endswith(
        (".gcg", ".cgp", ".txt", ".csv")
    )
    is_typed = text == "empty" or "\n" in text or _CGP_ROWS.match(text)
    if (is_typed or (has_words and is_move_list(text))) and not os.path.isfile(text):
        return _parse(text, "the record", args)
    if has_words and not os.path.exists(text):
        raise BoardError(
            f'{quoted(text)} is no file, nor a list of moves such as "8D KRONA, 9G AT"'
        )
    with blaming(name := source_name(text)):
        return _parse(_decoded(content_of(text), name), name, args)


def answer_racks(args: Namespace, position: Position, answer: Callable[[str], bool]) -> int:
    """Answer for RACK, or else for the position's own. Returns the exit status."""
    if args.rack == "-":
        return answer_all(["-"], answer, key="rack", json=args.json)
    rack = position.racks[0] if args.rack is None else args.rack
    if not rack.strip():
        other = ", or choose a --turn that has one" * args.board.lower().endswith(".gcg")
        raise RackError(f'there is no rack; give one after the board, as in "retain?"{other}')
    return status(answer(rack))


def save_picture(args: Namespace, board: Board, move: Move | None, rack: str) -> None:
    """Write the file that --svg names, if any."""
    if args.svg is not None:
        from dawg_solver.formats.atomic import write_atomically

        write_atomically(args.svg, board.to_svg(move=move, rack=rack).encode())


def _decoded(data: bytes, name: str) -> str:
    """The text of a record, which may declare its encoding, or of a position."""
    text = decode_record(data, name)
    return text if is_record(text) else read_text(io.BytesIO(data), limit=LARGEST_FILE)


def _record(text: str, name: str) -> GameRecord:
    record = parse_gcg(text)
    for fault in record.faults():
        complain(f"{name}: {fault}")
    return record


def _parse(text: str, name: str, args: Namespace) -> Position:
    lexicons = Lexicons(args)
    if not is_record(text):
        lexicon, tiles = lexicons.for_file(named_in(text))
        return read_position(text, lexicon, turn=args.turn, layout=args.layout, tiles=tiles)
    record = _record(text, name)
    options = lexicons.options_of(record, args.board)
    lexicon, tiles = lexicons.for_file(record.named, options)
    position, held = Replay(record, lexicon, options.layout, tiles).before(args.turn)
    # Many records give only the tiles that were played, which must not pass for the whole rack.
    told = len(position.board.lexicon.tiles.split(position.racks[0]))
    if args.rack is None and 0 < told < held:
        complain(f"the record gives only {told} of the {held} tiles held; name the rack after it")
    return position
