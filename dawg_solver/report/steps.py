"""What the page shows at each turn: the tiles, the choices and the verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from dawg_solver.board import Advice, Event, GameRecord, Move, TurnReview

_LARGEST_MARK = 11  # pixels from the middle to a corner, so that it fits its stop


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
        return self.turn.cost >= 1

    @property
    def mark_size(self) -> int:
        return min(round(2.5 + 1.5 * self.turn.cost), _LARGEST_MARK)

    @property
    def brief_loss(self) -> int:
        return round(100 * (self.turn.win_chance_lost or 0) or self.turn.equity_lost or 0)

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
        if turn.is_phony and not turn.withdrawn:
            return "A phony that stood" + f"; {turn.loss}{doubt}" * bool(turn.loss)
        verdict = turn.loss or ("no better move" if turn.is_best else "a phony that came off")
        return verdict.capitalize() + doubt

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
