"""Fills in the page's templates."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from dawg_solver._core.base.codec import quoted
from dawg_solver.board import (
    Board,
    GameRecord,
    Layout,
    Move,
    PlacedTile,
    TurnReview,
    summarize_players,
)
from dawg_solver.board.play.review import costliest, numbered
from dawg_solver.board.records.record import Replay
from dawg_solver.board.rules.drawing import SIDE, Drawing
from dawg_solver.errors import GameRecordError
from dawg_solver.report.chart import chart_of
from dawg_solver.report.steps import steps_of

if TYPE_CHECKING:
    from jinja2 import Environment

# Controls, and what stands for the stray bytes of a file's name.
_NOT_IN_HTML = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def html_report(
    record: GameRecord, turns: Iterable[TurnReview], *, player: str | None = None
) -> str:
    """The page of a game, from its record and what `review_game` made of it.

    The chart shows the spread of `player`, a nickname or full name, or else of the first player.
    """
    if not isinstance(record, GameRecord):
        raise TypeError(f"expected a GameRecord from read_gcg, not {type(record).__name__}")
    steps = steps_of(record, numbered(record, _checked(record, turns)))
    board = steps[0].turn.board
    tiles = board.lexicon.tiles
    last = Replay(record, board.lexicon, board.layout, tiles).end().board
    totals, seat = record.totals, _seat(record, player)
    scores = [*(step.turn.scores for step in steps), tuple(totals.values())]
    spreads = [_spread(each, seat) for each in scores]
    template = _templates().get_template("report.html")
    page = template.render(
        record=record,
        steps=steps,
        lexicon=board.lexicon,
        tiles=tiles,
        drawing=Drawing(board.layout, tiles),
        layers=list(_layers([*(step.turn.board for step in steps), last])),
        totals=totals,
        summaries={each.player: each for each in summarize_players(s.turn for s in steps)},
        viewer=list(record.players)[seat],
        spreads=spreads,
        chart=chart_of(spreads),
        stamps=_Stamps(),
        costliest=steps_of(record, costliest(step.turn for step in steps)),
        by_chance=any(step.turn.win_chance is not None for step in steps),
        by_score=any(step.turn.basis == "score" for step in steps),
        script_hash=script_hash(),
    )
    return _NOT_IN_HTML.sub("\N{REPLACEMENT CHARACTER}", page)


def script_hash() -> str:
    """The SHA-256 of the page's one script in base 64, for a content security policy."""
    script = _templates().get_template("report.js").render()
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


class _Stamps(dict[PlacedTile, int]):
    """Each kind of tile that a move needs is drawn once, on A1, and the script moves copies."""

    def places(self, move: Move, layout: Layout) -> str:
        """For each tile of a move: its kind, and how far down and across its square is."""
        return " ".join(
            ",".join(map(str, (kind, *(SIDE * at for at in layout.locate(tile.square)))))
            for tile in move.placed
            for kind in [self.setdefault(PlacedTile("A1", tile.tile, tile.blank), len(self))]
        )


def _checked(record: GameRecord, turns: Iterable[TurnReview]) -> list[TurnReview]:
    turns = list(turns)
    if not all(isinstance(turn, TurnReview) for turn in turns):
        raise TypeError("expected the turns that review_game gives")
    if not turns:
        raise GameRecordError("there is no turn to show")
    events = {(event.line, event.player) for event in record.events}
    if any((turn.line, turn.player) not in events for turn in turns):
        raise GameRecordError("the turns are not those of this record")
    return turns


def _seat(record: GameRecord, player: str | None) -> int:
    """A player's place in the order of play."""
    if player is None:
        return 0
    if nicknames := record.nicknames(player):
        return list(record.players).index(nicknames[0])
    raise GameRecordError(f"the record has no player {quoted(player)}")


def _spread(scores: Sequence[int], seat: int) -> int:
    """The lead over the best of the others."""
    return scores[seat] - max((s for at, s in enumerate(scores) if at != seat), default=0)


def _layers(boards: Iterable[Board]) -> Iterator[list[PlacedTile]]:
    """The tiles that each board adds to those before it, so that each is drawn only once."""
    drawn: set[PlacedTile] = set()
    for board in boards:
        added = [tile for tile in board.placed if tile not in drawn]
        drawn.update(added)
        yield added


@cache
def _templates() -> Environment:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader("dawg_solver.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
