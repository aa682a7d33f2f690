"""Replays a game record, and compares each turn with what could have been played."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from dawg_solver.board.analysis.leaves import Leaves, LeavesSource
from dawg_solver.board.analysis.limits import checked_seconds
from dawg_solver.board.play.judging import Judge
from dawg_solver.board.play.rack_sizes import rack_sizes
from dawg_solver.board.play.verdicts import TurnReview
from dawg_solver.board.records.events import TURNS, fault
from dawg_solver.board.records.record import GameRecord, check_record
from dawg_solver.board.records.replay import RecordedTurn, replay
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import Layout
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed
from dawg_solver.errors import LimitError
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles


def review_game(
    record: GameRecord,
    lexicon: Lexicon,
    *,
    layout: Layout | str | os.PathLike[str] | None = None,
    tiles: Tiles | None = None,
    player: str | None = None,
    top: int = 5,
    leaves: LeavesSource | None = None,
    simulate: bool = False,
    seconds: float | None = None,
    seed: int = 0,
    progress: Callable[[int, int], object] | None = None,
) -> list[TurnReview]:
    """Review every turn, or those of the `player` with this nickname or full name, in any case.

    Words that the lexicon lacks are replayed all the same, and flagged. Without `tiles`, the
    lexicon must have those that the record names. Each turn keeps its `top` pieces of advice, and
    with 0 none is sought. An endgame or a simulation gets `seconds`, or else a fixed amount of
    work, which makes the review the same every time. `progress(done, total)` is told of the turns.
    """
    check_record(record)
    if operator.index(top) < 0:
        raise LimitError(f"top must be 0 or more, not {top}")
    seconds = checked_seconds(seconds)
    turns = replay(record, lexicon, layout=layout, tiles=tiles)
    if not turns:
        return []
    board = turns[0].position.board
    table = None if leaves is None else Leaves.load(leaves, tiles=board.lexicon.tiles)
    judge = Judge(leaves=table, top=top, simulate=simulate, seconds=seconds, seed=seed)
    wanted = record.players if player is None else record.nicknames(player)
    sizes, scores = rack_sizes(board, record.players, turns), _running_scores(record)
    reviews = []
    for at, turn in enumerate(turns):
        if turn.event.player in wanted:
            try:
                review = _review(turn, sizes[at][turn.event.player], scores[at])
                goes_on = all(sizes[at].values())  # a lost challenge is a pass after the end
                reviews.append(_advised(review, turn, judge) if top and goes_on else review)
            except LimitError as error:
                raise fault(turn.event.line, error) from None
        if progress:
            progress(turn.number, len(turns))
    return reviews


def numbered(record: GameRecord, reviews: list[TurnReview]) -> list[TurnReview]:
    """Reviews with what the record tells of their turns, which those pickled by 1.0 lack."""
    if all(review.number for review in reviews):
        return reviews
    board, scores = reviews[0].board, _running_scores(record)
    turns = replay(record, board.lexicon, layout=board.layout, tiles=board.lexicon.tiles)
    told = {
        turn.event.line: {"number": turn.number, "exchanged": turn.exchanged, "scores": after}
        for turn, after in zip(turns, scores, strict=True)
    }
    return [replace(review, **told[review.line]) for review in reviews]  # type: ignore[arg-type]


def _running_scores(record: GameRecord) -> list[tuple[int, ...]]:
    """The totals after each turn and its challenges, without the adjustments at the end."""
    totals = dict.fromkeys(record.players, 0)
    scores: list[tuple[int, ...]] = []
    for event in record.events:
        totals[event.player] = event.total
        if event.kind in TURNS:
            scores.append(tuple(totals.values()))
        elif scores and event.kind in ("withdrawal", "challenge"):
            scores[-1] = tuple(totals.values())
    return scores


def _review(turn: RecordedTurn, held: int, scores: tuple[int, ...]) -> TurnReview:
    """All that is known of a turn without advice. `held` is how many tiles the player had."""
    board, rack, event = turn.position.board, turn.rack or (), turn.event
    full = len(rack) == board.layout.rack_size
    bingos = _playable_bingos(board, rack) if full else {}
    anagrams = board.lexicon.anagrams(rack) if full else []
    return TurnReview(
        line=event.line,
        player=event.player,
        kind=event.kind,
        board=board,
        rack=board.lexicon.tiles.join(rack) or None,
        played=turn.played,
        recorded_score=event.score,
        invalid_words=turn.invalid_words,
        withdrawn=turn.withdrawn,
        best=board.best_move(rack) if rack else None,
        bingos=tuple(bingos.values()),
        unplayable_bingos=tuple(word for word in anagrams if word not in bingos),
        number=turn.number,
        exchanged=turn.exchanged,
        whole_rack=len(rack) >= max(held, 1),
        unseen=turn.position.unseen,
        scores=scores,
        notes=turn.notes,
    )


def _advised(review: TurnReview, turn: RecordedTurn, judge: Judge) -> TurnReview:
    if not review.whole_rack:
        return review
    position = replace(turn.position, racks=(turn.position.racks[0], ""))  # no peeking
    ranking, appraisal = judge.compare(position, _deed(turn))
    return replace(
        review,
        basis=ranking.basis,
        exact=ranking.exact,
        advice=ranking.advice,
        appraisal=appraisal,
    )


def _deed(turn: RecordedTurn) -> Deed | None:
    """What the turn came to, unless the record keeps the tiles of an exchange to itself."""
    if turn.event.kind == "exchange":
        return turn.exchanged or None
    return turn.played if turn.played and not turn.withdrawn else ()


def _playable_bingos(board: Board, rack: tuple[str, ...]) -> dict[str, Move]:
    """The best move for each word that places a full rack."""
    best: dict[str, Move] = {}
    for move in board.moves(rack, bingos=True):
        best.setdefault(board.lexicon.tiles.normalize(move.word), move)
    return best
