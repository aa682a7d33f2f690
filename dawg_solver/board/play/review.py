"""Replays a game record, and compares each turn with what could have been played."""

from __future__ import annotations

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from dawg_solver._core.base.options import seconds_option
from dawg_solver.board.analysis.advice import Advice
from dawg_solver.board.analysis.leaves import Leaves, LeavesSource
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.play.ranking import Basis, Judge
from dawg_solver.board.records.record import TURNS, GameRecord, RecordedTurn, Replay, fault
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import LayoutSource
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed
from dawg_solver.errors import BoardError, LimitError, MismatchWarning, warn
from dawg_solver.lexicon import Lexicon

if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles

_DIGITS = 3  # leave values are kept in thousandths of a point, so less than that is a tie


@dataclass(frozen=True, kw_only=True)
class TurnReview:
    """One play, exchange or pass. Where the rack is unknown, so is all that could have been.

    Only a turn whose whole rack is known gets advice.
    """

    line: int
    player: str
    kind: str  # "play", "exchange" or "pass"
    board: Board  # before the turn
    rack: str | None
    played: Move | None
    recorded_score: int
    invalid_words: tuple[str, ...]  # formed by the play, but not in the lexicon
    withdrawn: bool
    best: Move | None  # by score
    bingos: tuple[Move, ...]  # the best placing of each playable bingo, highest first
    unplayable_bingos: tuple[str, ...]  # anagrams of the full rack that had no place
    number: int = 0  # from 1
    exchanged: tuple[str, ...] = ()  # empty if only their number was recorded
    whole_rack: bool = False  # the record gives every tile that the player held
    unseen: tuple[str, ...] = field(default=(), repr=False)
    scores: tuple[int, ...] = ()  # as recorded after the turn, in the order of `record.players`
    notes: tuple[str, ...] = ()
    basis: Basis | None = None  # what the advice rests on
    exact: bool | None = None  # in an endgame: whether the loss is proven
    advice: tuple[Advice, ...] = ()  # best first
    appraisal: Advice | None = None  # what was done, valued likewise; a withdrawn play is a pass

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

    @property
    def advised(self) -> Advice | None:
        """The first of `advice`."""
        return self.advice[0] if self.advice else None

    @property
    def equity_lost(self) -> float | None:
        """The points by which the advice was better: in equity, or after a search in spread."""
        return self._shortfall("mean_spread" if self.basis == "simulation" else "equity")

    @property
    def win_chance_lost(self) -> float | None:
        """After a simulation, how much likelier the advice was to win, from 0 to 1."""
        return self._shortfall("win_chance") if self.basis == "simulation" else None

    def _shortfall(self, measure: str) -> float | None:
        if not (self.advised and self.appraisal):
            return None
        lost: float = getattr(self.advised, measure) - getattr(self.appraisal, measure)
        return round(max(0.0, lost), _DIGITS)

    def to_dict(self) -> dict[str, Any]:
        """The turn as `review --json` prints it."""
        return {
            "turn": self.number,
            "line": self.line,
            "player": self.player,
            "kind": self.kind,
            "rack": self.rack,
            "played": str(self.played) if self.played else None,
            "score": self.score,
            "recorded_score": self.recorded_score,
            "invalid_words": list(self.invalid_words),
            "withdrawn": self.withdrawn,
            "best": str(self.best) if self.best else None,
            "best_score": self.best_score,
            "points_left": self.points_left,
            "bingos": list(map(str, self.bingos)),
            "missed_bingos": list(self.missed_bingos),
            "unplayable_bingos": list(self.unplayable_bingos),
            "whole_rack": self.whole_rack,
            "advised": str(self.advised) if self.advised else None,
            "equity_lost": self.equity_lost,
            "win_chance_lost": self.win_chance_lost,
            "basis": self.basis,
            "exact": self.exact,
            "scores": list(self.scores),
            "notes": list(self.notes),
        }

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        """Release 1.0 pickled a list of the first fields. Only its record tells the rest."""
        if isinstance(state, dict):
            vars(self).update(state)
            return
        vars(self).update(zip((each.name for each in fields(self)), state, strict=False))
        position = Position(self.board, racks=(self.rack or "", ""))
        held = len(self.board.lexicon.tiles.split(self.rack or ""))
        whole = held == self.board.layout.rack_size or (held > 0 and not position.bag_size)
        vars(self).update(whole_rack=whole, unseen=position.unseen)


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerSummary:
    """One player's totals."""

    player: str
    turns: int
    known_turns: int  # those with a whole rack
    judged_turns: int  # those with an `equity_lost`
    best_turns: int  # those on which it is 0
    equity_lost: float
    by_score: bool  # some turns had no leave values, so what they lost is only score
    points_left: int  # on the known turns
    bingos: int  # played, and not withdrawn
    missed_bingos: int  # turns on which one was missed

    @property
    def mean_equity_lost(self) -> float | None:
        """The equity lost in a judged turn."""
        return round(self.equity_lost / self.judged_turns, _DIGITS) if self.judged_turns else None

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return asdict(self) | {"mean_equity_lost": self.mean_equity_lost}


def summarize_players(turns: Iterable[TurnReview]) -> list[PlayerSummary]:
    """Add up the turns of any number of games, for each nickname in the order met."""
    totals: dict[str, Counter[str]] = {}
    for turn in turns:
        total = totals.setdefault(turn.player, Counter())
        total["turns"] += 1
        total["bingos"] += bool(turn.played and turn.played.is_bingo and not turn.withdrawn)
        if (lost := turn.equity_lost) is not None:
            total["judged"] += 1
            total["by score"] += turn.basis == "score"
            total["best"] += not lost
            total["lost"] += round(lost * 10**_DIGITS)
        if turn.whole_rack:
            total["known"] += 1
            total["left"] += turn.points_left or 0
            total["missed"] += bool(turn.missed_bingos)
    return [
        PlayerSummary(
            player=player,
            turns=total["turns"],
            known_turns=total["known"],
            judged_turns=total["judged"],
            best_turns=total["best"],
            equity_lost=total["lost"] / 10**_DIGITS,
            by_score=bool(total["by score"]),
            points_left=total["left"],
            bingos=total["bingos"],
            missed_bingos=total["missed"],
        )
        for player, total in totals.items()
    ]


def missed_bingos(turns: Iterable[TurnReview]) -> list[str]:
    """The words of the bingos missed, each once, in the order met."""
    return list(dict.fromkeys(word for turn in turns for word in turn.missed_bingos))


def review_game(
    record: GameRecord,
    lexicon: Lexicon,
    *,
    layout: LayoutSource | None = None,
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
    if operator.index(top) < 0:
        raise LimitError(f"top must be 0 or more, not {top}")
    seconds = None if (limit := seconds_option(seconds)) == math.inf else limit
    turns = Replay(record, lexicon, layout, tiles).turns
    if not turns:
        return []
    board = turns[0].position.board
    table = None if leaves is None else Leaves.load(leaves, tiles=board.lexicon.tiles)
    judge = Judge(leaves=table, top=top, simulate=simulate, seconds=seconds, seed=seed)
    wanted = record.players if player is None else record.nicknames(player)
    scores = _running_scores(record)
    reviews = []
    for at, turn in enumerate(turns):
        if turn.event.player in wanted:
            try:
                review = _review(turn, scores[at])
                reviews.append(_advised(review, turn, judge) if top and turn.goes_on else review)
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
    turns = Replay(record, board.lexicon, board.layout, board.lexicon.tiles).turns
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


def _review(turn: RecordedTurn, scores: tuple[int, ...]) -> TurnReview:
    """All that is known of a turn without advice."""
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
        whole_rack=len(rack) >= max(turn.held, 1),
        unseen=turn.position.unseen,
        scores=scores,
        notes=turn.notes,
    )


def _advised(review: TurnReview, turn: RecordedTurn, judge: Judge) -> TurnReview:
    if not review.whole_rack:
        return review
    position = replace(turn.position, racks=(turn.position.racks[0], ""))  # no peeking
    try:
        position.check_supply()
    except BoardError as error:
        warn(f"line {turn.event.line} gets no advice: {error}", MismatchWarning)
        return review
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
