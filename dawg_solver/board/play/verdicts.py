"""What a review says of one turn, and of each player."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from dawg_solver.board.analysis.advice import Advice
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.play.ranking import Basis
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move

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
