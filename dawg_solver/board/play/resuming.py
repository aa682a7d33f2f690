"""What an unfinished record tells of a game, and how the tiles that it does not place are dealt."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from dawg_solver.board.play.rack_sizes import rack_sizes
from dawg_solver.board.records.record import GameRecord, check_record
from dawg_solver.board.records.replay import Replay
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import Layout
from dawg_solver.board.rules.turns import Turn
from dawg_solver.errors import GameRecordError
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles

_OUR_DESCRIPTION = re.compile(r"Played with dawg-solver, seed (-?[0-9]{1,100})")


@dataclass(frozen=True, slots=True, kw_only=True)
class Past:
    """A record's turns, and where they leave the game. Tuples by player are in seating order."""

    record: GameRecord
    turns: tuple[Turn, ...]  # a withdrawn play counts as a pass
    first: int  # the seat from which to count the turns, to arrive at the player to move
    board: Board
    known_racks: tuple[tuple[str, ...], ...]
    rack_sizes: tuple[int, ...]
    scores: tuple[int, ...]
    scoreless_turns: int

    @property
    def seed(self) -> int | None:
        return recorded_seed(self.record)

    def allows(self, racks: Sequence[Sequence[str]]) -> bool:
        """Whether these racks hold all that the record says they do."""
        pairs = zip(self.known_racks, racks, strict=True)
        return all(Counter(known) <= Counter(rack) for known, rack in pairs)

    def deal(self, shuffler: Random) -> tuple[list[str], list[list[str]]]:
        """A shuffled bag, and the racks filled up from it."""
        tiles = self.board.lexicon.tiles
        left = Counter(tiles.bag)
        left.subtract("?" if placed.blank else placed.tile for placed in self.board.placed)
        left.subtract(tile for rack in self.known_racks for tile in rack)
        if extra := list(-left):
            raise GameRecordError(
                f"the board and racks hold more of {tiles.join(extra)} than the {tiles.name} "
                "tiles have, so the game cannot go on; is this the right tile set?"
            )
        bag, racks = list(left.elements()), [list(rack) for rack in self.known_racks]
        shuffler.shuffle(bag)
        for rack, size in zip(racks, self.rack_sizes, strict=True):
            while bag and len(rack) < size:
                rack.append(bag.pop())
        return bag, racks


def recorded_seed(record: GameRecord) -> int | None:
    """The seed of a game that this package saved. Other records have none."""
    ours = _OUR_DESCRIPTION.fullmatch(record.pragmas.get("description", ""))
    return int(ours[1]) if ours else None


def read_past(
    record: GameRecord,
    lexicon: Lexicon,
    layout: Layout | str | os.PathLike[str] | None,
    tiles: Tiles | None,
) -> Past:
    """Replay a record of a game that can go on."""
    check_record(record)
    replay = Replay(record, lexicon, layout, tiles)
    recorded, nicknames = replay.turns, list(record.players)
    if len(nicknames) != 2:
        raise GameRecordError(f"only a game of two players can be resumed, not {len(nicknames)}")
    position = replay.end()
    board, mover = position.board, nicknames.index(record.to_move)
    order = slice(None, None, -1 if mover else 1)
    turns = tuple(
        Turn(
            player=nicknames.index(turn.event.player),
            rack=turn.rack or (),
            move=None if turn.withdrawn else turn.played,
            exchanged=turn.exchanged,
            total=turn.event.total - turn.event.score * turn.withdrawn,
            tries=None,
        )
        for turn in recorded
    )
    past = Past(
        record=record,
        turns=turns,
        first=(mover - len(turns)) % 2,
        board=board,
        known_racks=tuple(
            board.lexicon.tiles.split(told) or _last_leave(turns, seat)
            for seat, told in enumerate(position.racks[order])
        ),
        rack_sizes=tuple(rack_sizes(board, nicknames, recorded)[-1].values()),
        scores=position.scores[order],
        scoreless_turns=position.scoreless_turns,
    )
    stalled = past.scoreless_turns >= board.layout.scoreless_turns
    if record.is_over or stalled or min(past.rack_sizes) <= 0:
        raise GameRecordError("this game is over, so it cannot be resumed; it can be reviewed")
    return past


def _last_leave(turns: Sequence[Turn], seat: int) -> tuple[str, ...]:
    """What a player is known to have kept."""
    last = next((turn for turn in reversed(turns) if turn.player == seat), None)
    if last is None or not (spent := last.move.spent() if last.move else last.exchanged):
        return ()
    return tuple((Counter(last.rack) - Counter(spent)).elements())
