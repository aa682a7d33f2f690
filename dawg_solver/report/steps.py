"""What the page shows at each turn: the tiles, the choices and the verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from dawg_solver.board import Advice, Event, GameRecord, Move, TurnReview

COSTLY = 10  # points lost, from which a turn is marked
_MOST_LISTED = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Option:
    """A row of a turn's table: what was played, or advised, or both."""

    name: str
    move: Move | None
    score: int
    advice: Advice | None
    place: int | None  # among the advice, from 1
    played: bool


@dataclass(frozen=True, slots=True)
class Step:
    """One turn."""

    turn: TurnReview
    bonuses: tuple[Event, ...]  # for a challenge that failed

    @property
    def address(self) -> str:
        return f"turn-{self.turn.number}"

    @property
    def rack(self) -> tuple[str, ...]:
        return self.turn.board.lexicon.tiles.split(self.turn.rack or "")

    @property
    def unseen(self) -> Counter[str]:
        return Counter(self.turn.unseen)

    @property
    def is_costly(self) -> bool:
        return (self.turn.equity_lost or 0) >= COSTLY

    @property
    def deed(self) -> str:
        """What the player did, as the table names it."""
        turn = self.turn
        if turn.played:
            return str(turn.played)
        return "pass" if turn.kind == "pass" else f"swap {self.join(turn.exchanged)}".rstrip()

    @property
    def verdict(self) -> str:
        turn, lost = self.turn, self.turn.equity_lost
        if not turn.whole_rack:
            return "Not judged: the record lacks " + (
                "part of the rack" if turn.rack else "the rack"
            )
        if lost is None:
            return "Not judged" + ": the record lacks the tiles exchanged" * bool(turn.advice)
        doubt = " (the search was cut short)" * (turn.exact is False)
        if not (lost or turn.win_chance_lost):
            return f"No better move{doubt}"
        if turn.basis == "simulation":
            return f"{turn.win_chance_lost:.1%} win chance and {lost:.1f} spread lost"
        if turn.basis == "equity":
            return f"{lost:.1f} equity lost" if lost >= 0.05 else "Under 0.1 equity lost"
        how = "lost in the endgame" if turn.basis == "endgame" else "less than the top score"
        return f"{lost:.0f} point{'s' * (lost != 1)} {how}{doubt}"

    def options(self) -> Iterator[Option]:
        """The advice in order, and then what was played if it is not among them."""
        turn = self.turn
        done = None if turn.withdrawn else turn.appraisal
        found = False
        for place, advice in enumerate(turn.advice, 1):
            played = bool(done and (done.move, done.exchange) == (advice.move, advice.exchange))
            found |= played
            yield Option(
                name=str(advice),
                move=advice.move,
                score=advice.score,
                advice=advice,
                place=place,
                played=played,
            )
        if not found:
            yield Option(
                name=self.deed,
                move=turn.played,
                score=turn.score,
                advice=turn.appraisal,
                place=None,
                played=True,
            )

    def join(self, tiles: Sequence[str]) -> str:
        return self.turn.board.lexicon.tiles.join(tiles)


def steps_of(record: GameRecord, turns: Iterable[TurnReview]) -> list[Step]:
    bonuses: dict[int, tuple[Event, ...]] = {}  # by the line of the play
    line = 0
    for event in record.events:
        if event.kind == "play":
            line = event.line
        elif event.kind == "challenge":
            bonuses[line] = (*bonuses.get(line, ()), event)
    return [Step(turn, bonuses.get(turn.line, ())) for turn in turns]


def costliest(steps: Iterable[Step]) -> list[Step]:
    """The worst few of the costly turns, the worst first."""
    costly = [step for step in steps if step.is_costly]
    return sorted(costly, key=lambda step: -(step.turn.equity_lost or 0))[:_MOST_LISTED]
