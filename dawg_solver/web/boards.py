"""The answers about boards and games. One named for a command is what its --json prints."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, get_args

from dawg_solver import __version__
from dawg_solver.board import (
    Board,
    CasualPlayer,
    Choice,
    ExpertPlayer,
    Game,
    GameRecord,
    GreedyPlayer,
    Layout,
    Leaves,
    LimitedPlayer,
    MasterPlayer,
    Move,
    Player,
    Position,
    TurnReview,
    posed,
    rank_moves,
    read_position,
    review_game,
    summarize_players,
)
from dawg_solver.board.analysis.leaves import leaves_for
from dawg_solver.board.play.ranking import Judge, is_endgame, is_over, is_pre_endgame, usual_seconds
from dawg_solver.board.records.gcg import blank_gcg, decode_record, is_record, parse_gcg
from dawg_solver.board.records.record import Replay
from dawg_solver.board.records.score_sheet import position_after, read_told, record_after
from dawg_solver.board.rules.turns import Deed
from dawg_solver.cli.views.advice import advice_record
from dawg_solver.cli.views.board import moves_record
from dawg_solver.errors import LeavesError, MoveError, RackError
from dawg_solver.files.text import read_text
from dawg_solver.lexicon import Lexicon
from dawg_solver.report import html_report
from dawg_solver.tiles import TileSet
from dawg_solver.web import questions
from dawg_solver.web.lookups import Record, bundled, within_limit

Progress = Callable[[float, float], object]
_OTHER_EVENTS = {"withdrawal": "taken off", "challenge": "challenge bonus", "time": "time"}
_catching = threading.Lock()  # the filters of `warnings` belong to the whole process


@dataclass(frozen=True)
class Setup:
    """What the server was started with. What is None was left for each board to imply."""

    lexicon: Lexicon
    layout: Layout | None = None
    tiles: TileSet | None = None
    leaves: Leaves | None = None

    def equipment(self, asked: questions.Equipped | None = None) -> dict[str, Any]:
        """The keywords for whatever reads or begins a game."""
        return {"layout": (asked and asked.layout) or self.layout, "tiles": self.tiles}

    def empty_board(self) -> Board:
        return Board(self.lexicon, **self.equipment())

    def has_leaves(self, board: Board) -> bool:
        try:
            leaves_for(self.leaves, board.lexicon.tiles, board.layout)
        except LeavesError:
            return False
        return True


@contextmanager
def caught_warnings() -> Iterator[list[warnings.WarningMessage]]:
    """The library's warnings are for whoever asked, not for the server's terminal."""
    with _catching, warnings.catch_warnings(record=True, action="always") as caught:
        yield caught


def about(setup: Setup) -> Record:
    """The lexicon, tiles and layout in use, and the choices that there are."""
    board, lexicon = setup.empty_board(), setup.lexicon
    common, names = bundled("common"), get_args(questions.BundledLayout)
    return {
        "version": __version__,
        "lexicon": {"name": lexicon.name, "words": len(lexicon), "columns": lexicon.columns},
        "is_english": 2 * sum(map(lexicon.__contains__, common)) > len(common),
        "layouts": [board.layout.name] if setup.layout else names,
        "players": get_args(questions.Computer)[: None if setup.has_leaves(board) else 2],
        **_equipment_record(board),
    }


def text(data: bytes) -> Record:
    """The bytes of a file as the text of a `board`, in whichever encoding they are."""
    decoded = decode_record(data, "the file")
    return {"board": decoded if is_record(decoded) else read_text(io.BytesIO(data))}


def position(setup: Setup, asked: questions.Posed) -> Record:
    """What is on a board and what is doubtful, as CGP and a grid too; for a game, its turns."""
    found = _position(setup, asked)
    board = found.board
    held = [tile for rack in found.racks for tile in board.split_rack(rack)]
    record = parse_gcg(asked.board) if is_record(asked.board) else None
    return {
        **_equipment_record(board),
        "placed": [tile.to_dict() for tile in board.placed],
        "rack": board.split_rack(found.racks[0]),
        "scores": found.scores,
        "unseen": found.unseen,
        "bag_size": found.bag_size,
        "is_over": is_over(found) or bool(record and record.is_over and asked.turn is None),
        "is_solvable": is_endgame(found) or is_pre_endgame(found),
        "has_leaves": setup.has_leaves(board),
        "doubts": [doubt.to_dict() for doubt in board.doubts(held)],
        "cgp": found.to_cgp(),
        "grid": str(board),
        "record": record and _sheet_record(record, board, asked.turn),
    }


def move(setup: Setup, asked: questions.Play) -> Record:
    """A play with its score, the words that it forms, and those of them that are invalid."""
    found = _position(setup, asked)
    board, deed = found.board, read_told(found, asked.play)
    played = deed if isinstance(deed, Move) else None
    return {
        "play": _named(board, deed),
        "move": played and played.to_dict(),
        "words": board.words_formed(played) if played else [],
        "invalid_words": board.state.words(played, True) if played else [],
    }


def turn(setup: Setup, asked: questions.Turn) -> Record:
    """The `board` after a play: a longer GCG for a game or an empty board, and else CGP.

    In a game, `withdraw` takes the last play off, and `bonus 5` rewards it for standing.
    """
    found = _position(setup, asked)
    if is_record(asked.board):
        after = record_after(parse_gcg(asked.board), found, asked.play, asked.turn)
    elif found.board.is_empty and found.scores == (0, 0):
        after = record_after(parse_gcg(blank_gcg(found.board, asked.names)), found, asked.play)
    else:
        moved = position_after(found, asked.play)
        fresh = set(moved.board.placed) - set(found.board.placed)
        return {"board": moved.to_cgp(), "squares": sorted(tile.square for tile in fresh)}
    return {"board": after}


def game(setup: Setup, asked: questions.Game) -> Record:
    """Deal a game, or look at one. Its `record` is all that the next question needs."""
    if asked.record is not None:
        return _game_record(_resumed(setup, asked, asked.record))
    return _game_record(Game(setup.lexicon, asked.names, seed=asked.seed, **setup.equipment(asked)))


# What follows may take long, and runs in another process.


def moves(setup: Setup, asked: questions.Moves, progress: Progress) -> Record:
    """Every legal move of a rack, highest score first."""
    found, rack = _with_rack(setup, asked)
    legal = found.board.moves(rack, through=asked.through, bingos=asked.bingos)
    places = range(len(legal))[: asked.top]
    if asked.count:
        return {"rack": rack, "count": len(places)}
    return moves_record(rack, map(legal.__getitem__, within_limit(places)))


def advise(setup: Setup, asked: questions.Advise, progress: Progress) -> Record:
    """The strongest moves: by equity, by simulation, or solved."""
    found, rack = _with_rack(setup, asked)
    usual = usual_seconds(found, seed=asked.seed, iterations=asked.iterations)
    seconds = usual if asked.seconds is None else asked.seconds
    spent = {*questions.Posed.model_fields, "seconds"}
    options = asked.model_dump(exclude=spent, exclude_defaults=True)
    ranking = rank_moves(found, leaves=setup.leaves, seconds=seconds, progress=progress, **options)
    return advice_record(found, rack, ranking)


def hint(setup: Setup, asked: questions.Hint, progress: Progress) -> Record:
    """As `advise` without a simulation, but by score for tiles that have no leave values."""
    found, rack = _with_rack(setup, asked)
    judge = Judge(leaves=setup.leaves, top=asked.top, seconds=asked.seconds)
    return advice_record(found, rack, judge.rank(found, asked.include))


def review(setup: Setup, asked: questions.Review, progress: Progress) -> Record:
    """The `turns` and `result` that `review --json` prints, and `players` as with --summary."""
    record = parse_gcg(asked.board)
    turns = _reviewed(setup, asked, record, progress, player=asked.player, top=1)
    return {
        "result": record.result(),
        "turns": [turn.to_dict() for turn in turns],
        "players": [summary.to_dict() for summary in summarize_players(turns)],
    }


def report(setup: Setup, asked: questions.Review, progress: Progress) -> Record:
    """The `html` of a game's page, as `review --html` writes it."""
    turns = _reviewed(setup, asked, record := parse_gcg(asked.board), progress)
    return {"html": html_report(record, turns, player=asked.player)}


def game_turn(setup: Setup, asked: questions.GameTurn, progress: Progress) -> Record:
    """Take one turn in a game: the `play` that is given, or the computer's."""
    played = _resumed(setup, asked, asked.record)
    situation = played.situation
    if asked.play is None:
        played.take_turn(_computer(setup, asked).choose(situation))
    else:
        deed = _deed(played.position, asked.play)
        played.take_turn(deed if isinstance(deed, Move) else Choice(exchange=deed))
    return _game_record(played)


def _position(setup: Setup, asked: questions.Posed) -> Position:
    found = read_position(asked.board, setup.lexicon, turn=asked.turn, **setup.equipment(asked))
    return posed(found, rack=asked.rack, scores=asked.scores)


def _with_rack(setup: Setup, asked: questions.Posed) -> tuple[Position, str]:
    found = _position(setup, asked)
    if not (rack := found.board.lexicon.tiles.join(asked.rack or found.racks[0])):
        raise RackError('there is no rack; give one, as in `rack="retain?"`')
    return found, rack


def _deed(found: Position, play: str) -> Deed:
    if isinstance(deed := read_told(found, play), int):
        raise MoveError("name the tiles to exchange, as in swap QV")
    return deed


def _resumed(setup: Setup, asked: questions.Equipped, record: str) -> Game:
    return Game.resume(parse_gcg(record), setup.lexicon, **setup.equipment(asked))


def _reviewed(
    setup: Setup, asked: questions.Review, record: GameRecord, progress: Progress, **options: Any
) -> list[TurnReview]:
    options |= setup.equipment(asked) | asked.model_dump(include={"simulate", "seconds", "seed"})
    return review_game(record, setup.lexicon, leaves=setup.leaves, progress=progress, **options)


def _computer(setup: Setup, asked: questions.GameTurn) -> Player:
    players: dict[str, Player] = {
        "casual": CasualPlayer(),
        "greedy": GreedyPlayer(),
        "expert": ExpertPlayer(setup.leaves),
        "master": MasterPlayer(setup.leaves, threads=None),
    }
    player = players[asked.player]
    return LimitedPlayer(player, bundled("common")) if asked.common else player


def _equipment_record(board: Board) -> Record:
    tiles, layout = board.lexicon.tiles, board.layout
    alphabet = [
        {"tile": tile, "lower": tiles.lower(tile), "count": count, "value": value}
        for tile, count, value in tiles.rows
    ]
    rules = ("name", "rows", "columns", "start", "rack_size", "bonus")
    squares = [row.split() for row in layout.squares.split("\n")]
    kinds = {"name": tiles.name, "blanks": tiles.blanks, "vowels": tiles.vowels}
    return {
        "tiles": kinds | {"alphabet": alphabet},
        "layout": {rule: getattr(layout, rule) for rule in rules} | {"squares": squares},
    }


def _named(board: Board, deed: Deed | int) -> str:
    """As advice is named."""
    if isinstance(deed, Move):
        return str(deed)
    tiles = board.lexicon.tiles
    what = deed if isinstance(deed, int) else tiles.join(tiles.alphagram(deed))
    return f"swap {what}" if what else "pass"


def _turn_record(board: Board, played: Move | None, exchanged: Sequence[str] | int) -> Record:
    """`play` is for people, and `text` reads back as the same in every alphabet."""
    notation, deed = board.notation, exchanged if isinstance(exchanged, int) else tuple(exchanged)
    if not played:
        name, count = _named(board, deed), deed if isinstance(deed, int) else len(deed)
        text = None if isinstance(deed, int) else name
        return {"play": name, "text": text, "squares": [], "exchanged": count}
    text = f"{played.square} {notation.write(played.cells(notation))}"
    squares = [tile.square for tile in played.placed]
    return {"play": str(played), "text": text, "squares": squares, "exchanged": 0}


def _sheet_record(record: GameRecord, board: Board, before: int | None) -> Record:
    turns = Replay(record, board.lexicon, board.layout, board.lexicon.tiles).turns
    by_line, seats = {turn.event.line: turn for turn in turns}, list(record.players)
    events = []
    for event in record.events:
        told: Record = {"play": _OTHER_EVENTS.get(event.kind, f"({event.tiles})"), "squares": []}
        if turn := by_line.get(event.line):
            number = int(event.tiles[:2]) if event.tiles.isdecimal() else 0
            told = _turn_record(board, turn.played, number or turn.exchanged)
            told |= {"turn": turn.number, "withdrawn": turn.withdrawn}
            told |= {"invalid_words": turn.invalid_words}
        points = {"seat": seats.index(event.player), "score": event.score, "total": event.total}
        events.append(told | points)
    mover = turns[before - 1].event.player if before and before <= len(turns) else record.to_move
    return {
        "players": [*record.players.values(), ""][:2],
        "to_move": seats.index(mover) if mover else 1,
        "events": events,
    }


def _game_record(played: Game) -> Record:
    board, join = played.board, played.board.lexicon.tiles.join
    return {
        **_equipment_record(board),
        "record": played.to_gcg(),
        "placed": [tile.to_dict() for tile in board.placed],
        "racks": played.racks,
        "unseen": [Position(board, racks=(join(rack), "")).unseen for rack in played.racks],
        "scores": played.scores,
        "adjustments": played.adjustments,
        "bag_size": played.bag_size,
        "can_exchange": played.situation.can_exchange,
        "to_move": played.to_move,
        "is_over": played.is_over,
        "events": [
            _turn_record(board, turn.move, turn.exchanged)
            | {"seat": turn.player, "score": turn.score, "total": turn.total}
            for turn in played.turns
        ],
    }
