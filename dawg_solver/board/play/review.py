"""Replays a game record, and compares each turn with what could have been played."""

from __future__ import annotations

import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from dawg_solver._core.base.codec import quoted
from dawg_solver.board.records.gcg import Event, GameRecord, fault
from dawg_solver.board.records.recorded_tiles import lexicon_for
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import Layout, layout_for
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.placing import Placing, place
from dawg_solver.errors import DawgSolverError, MoveError, RackError
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles


@dataclass(frozen=True, slots=True, kw_only=True)
class TurnReview:
    """One play, exchange or pass. Where the rack is unknown, so is all that could have been."""

    line: int
    player: str
    kind: str  # "play", "exchange" or "pass"
    board: Board  # before the turn
    rack: str | None
    played: Move | None
    recorded_score: int
    invalid_words: tuple[str, ...]  # formed by the play, but not in the lexicon
    withdrawn: bool
    best: Move | None
    bingos: tuple[Move, ...]  # the best placing of each playable bingo, highest first
    unplayable_bingos: tuple[str, ...]  # anagrams of the full rack that had no place

    @property
    def score(self) -> int:
        """The score as recomputed, which a withdrawn play keeps too."""
        return self.played.score if self.played else 0

    @property
    def best_score(self) -> int | None:
        """The most that the rack could have scored."""
        return None if self.rack is None else self.best.score if self.best else 0

    @property
    def points_left(self) -> int | None:
        """How many more points the best move would have scored than what stayed on the board."""
        kept = 0 if self.withdrawn else self.score
        return None if self.best_score is None else max(self.best_score - kept, 0)

    @property
    def missed_bingos(self) -> tuple[str, ...]:
        """The playable bingos in alphabet order, if no bingo was played."""
        if self.played and self.played.is_bingo:
            return ()
        words = (self.board.words_formed(move)[0] for move in self.bingos)
        return tuple(sorted(words, key=self.board.lexicon.index))


def review_game(
    record: GameRecord,
    lexicon: Lexicon,
    *,
    layout: Layout | str | os.PathLike[str] | None = None,
    tiles: Tiles | None = None,
) -> list[TurnReview]:
    """Review every turn. Words that the lexicon lacks are replayed all the same, and flagged.

    Without `tiles`, the lexicon must have those that the record names.
    """
    if not isinstance(record, GameRecord):
        raise TypeError(f"expected a GameRecord from read_gcg, not {type(record).__name__}")
    lexicon = lexicon_for(lexicon, tiles, record.pragmas.get("tile-distribution"))
    board = Board(lexicon, layout=layout_for(layout, record.pragmas.get("board-layout")))
    turns: list[TurnReview] = []
    for event in record.events:
        try:
            if event.kind == "withdrawal":
                board = _withdraw(turns, event)
            elif event.kind in ("play", "exchange", "pass"):
                turn, board = _review_turn(board, event)
                turns.append(turn)
        except DawgSolverError as error:
            raise fault(event.line, error) from None
    return turns


def _withdraw(turns: list[TurnReview], event: Event) -> Board:
    last = turns[-1] if turns else None
    if not last or not last.played or last.withdrawn or last.player != event.player:
        raise MoveError(f"a withdrawal must follow a play by {event.player}")
    turns[-1] = replace(last, withdrawn=True)
    return last.board


def _review_turn(board: Board, event: Event) -> tuple[TurnReview, Board]:
    rack = _known_rack(board, event.rack) if event.rack else None
    placing = _replay(board, event, rack) if event.kind == "play" else None
    if event.kind == "exchange" and not event.tiles.isdigit():
        _check_exchange(board._rack(event.tiles), rack)
    bingos = _playable_bingos(board, rack or ())
    full = rack and len(rack) == board.layout.rack_size
    anagrams = board.lexicon.anagrams(rack) if rack and full else []
    turn = TurnReview(
        line=event.line,
        player=event.player,
        kind=event.kind,
        board=board,
        rack=board.lexicon.tiles.join(rack) if rack else None,
        played=placing.move() if placing else None,
        recorded_score=event.score,
        invalid_words=tuple(placing.invalid_words()) if placing else (),
        withdrawn=False,
        best=board.best_move(rack) if rack else None,
        bingos=tuple(bingos.values()),
        unplayable_bingos=tuple(word for word in anagrams if word not in bingos),
    )
    return turn, board._after(placing) if placing else board


def _known_rack(board: Board, text: str) -> tuple[str, ...]:
    tiles = board.lexicon.tiles
    try:
        tiles.split(text)
    except RackError:
        raise RackError(
            f"the rack {quoted(text)} is not made of {tiles.name} tiles; "
            "give the game's own with --tiles (in Python, tiles=)"
        ) from None
    rack = board._rack(text)
    if rack.count("?") > tiles.blanks:
        raise RackError(
            f"the rack has {rack.count('?')} blanks, but the {tiles.name} tiles have "
            f"{tiles.blanks}; is this the right tile set?"
        )
    return rack


def _replay(board: Board, event: Event, rack: tuple[str, ...] | None) -> Placing:
    """Lower case is a blank, unless the rack shows that the word was just typed that way."""
    text = f"{event.square} {event.tiles}"
    with suppress(MoveError):
        return place(board, text, rack, by_case=True)
    return place(board, text, rack)


def _check_exchange(tiles: tuple[str, ...], rack: tuple[str, ...] | None) -> None:
    if rack and Counter(tiles) - Counter(rack):
        raise MoveError("the tiles exchanged are not on the rack")


def _playable_bingos(board: Board, rack: tuple[str, ...]) -> dict[str, Move]:
    """The best move for each word that places a full rack."""
    found = board._find(rack, False, None, True)
    best: dict[str, Move] = {}
    for move in map(found.read, range(len(found))):
        word = board._notation.word(map(ord, move[3]))
        if word not in best:
            best[word] = board._move(*move)
    return best
