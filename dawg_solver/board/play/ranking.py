"""The best advice that a position allows, and the worth of what was played instead."""

from __future__ import annotations

import operator
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from time import monotonic
from typing import Any, Literal

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.base.options import count_option
from dawg_solver.board.analysis.advice import Advice, advice_of, appraise
from dawg_solver.board.analysis.leaves import Leaves, LeavesSource, leaves_for, leaves_or_zeros
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.analysis.pre_endgame import SolvedAdvice
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed, exchange_in
from dawg_solver.errors import BoardError, LeavesError, MoveError, RackError

SOLVING_SECONDS = 10
_WORK = 1_000_000  # positions searched in an endgame
_PRE_ENDGAME_WORK = 200_000  # its searches are short, so each position costs more
_FOR_THE_ADVICE = 2 / 3  # of an endgame's seconds; the moves to include get the rest
_ITERATIONS = 300
_CANDIDATES, _MOST_CANDIDATES = 10, 1000
Basis = Literal["equity", "simulation", "pre-endgame", "endgame", "score"]


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """Advice, best first, and what it rests on. In an endgame `equity` is the gain in spread."""

    basis: Basis
    advice: tuple[Advice, ...]
    exact: bool | None = None  # after solving: whether the best move and its value are proven
    line: tuple[Move | None, ...] = ()  # of an endgame: best play by both sides, None for a pass
    estimated: tuple[Advice, ...] = ()  # after solving: the advice whose value is not proven
    included: tuple[Advice, ...] = ()  # the plays that were asked for
    places: tuple[int | None, ...] = ()  # of those among the plays rated, from 1, if known
    notes: tuple[str, ...] = ()  # what was assumed or left unused

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return {
            "basis": self.basis,
            "exact": self.exact,
            "line": [str(move or "pass") for move in self.line],
            "advice": list(map(self.fields_of, self.advice)),
            "notes": list(self.notes),
        }

    def fields_of(self, advice: Advice) -> dict[str, Any]:
        """One piece of advice, ready for JSON."""
        told = {"play": str(advice)} | advice.to_dict()
        if self.exact is not None:
            told["exact"] = advice not in self.estimated
        if isinstance(advice, SolvedAdvice) and advice.draws:  # with a simulation's keys
            told |= {"mean_spread_error": advice.mean_spread_error, "rollouts": 0}
        if advice in self.included:
            told |= {"included": True, "place": self.places[self.included.index(advice)]}
        return told

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        """Release 1.1 pickled a list of the first fields."""
        names = (each.name for each in fields(self))
        vars(self).update(state if isinstance(state, dict) else zip(names, state, strict=False))


def rank_moves(
    position: Position,
    *,
    top: int = 10,
    include: Iterable[Advice | Move | str] = (),
    opponent: str = "",
    leaves: LeavesSource | None = None,
    simulate: bool = False,
    candidates: int | None = None,
    seconds: float | None = None,
    plies: int = 2,
    iterations: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float, float], object] | None = None,
) -> Ranking:
    """Solve an endgame, and else rank by equity or, with `simulate`, by the chance of winning.

    Plays to `include`, such as "8D KRONA", "swap QV" or "pass", are ranked with the `top` ones.
    `opponent` is tiles known to be on the other rack. A simulation rates the best `candidates` by
    equity, which are ten or else `top`, and with one or two tiles in the bag it solves instead.
    `seconds` bounds every search. The options after it are those of `Position.simulate`.
    """
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")
    position.check_supply()
    if is_over(position):
        raise BoardError("the game is over, so there is no move to advise; choose an earlier turn")
    position.held_by_opponent(opponent)
    judge = Judge(
        leaves=leaves,
        top=top,
        simulate=simulate,
        seconds=seconds,
        seed=seed,
        threads=threads,
        opponent=opponent,
        candidates=candidates,
        plies=plies,
        iterations=iterations,
        progress=progress,
        strict=True,
    )
    return judge.rank(position, include)


def is_over(position: Position) -> bool:
    """Whether the others have no tiles left, or too many turns running have scored nothing."""
    return not position.unseen or position.scoreless_turns >= position.board.layout.scoreless_turns


def is_endgame(position: Position) -> bool:
    """Whether the side to move knows every tile: the bag is empty, and it has one opponent."""
    return len(position.racks) == 2 and not position.bag_size and bool(position.unseen)


def is_pre_endgame(position: Position) -> bool:
    """Whether two play, with one or two tiles left in the bag."""
    return len(position.racks) == 2 and 0 < position.bag_size <= 2


def usual_seconds(position: Position, *, seed: int | None, iterations: int | None) -> int | None:
    """The time that someone who waits for advice gets by default, where it would have no end.

    A pre-endgame with a seed or iterations is bounded by work, so that it can be repeated.
    """
    is_repeatable = seed is not None or iterations
    solves = not position.bag_size or (is_pre_endgame(position) and not is_repeatable)
    return SOLVING_SECONDS if solves else None


def _valued(position: Position, deed: Deed | None, value: float) -> Advice:
    """The advice to make a move, an exchange or a pass, whose value is known."""
    move, exchange = (deed, ()) if isinstance(deed, Move) else (None, deed or ())
    tiles = position.board.lexicon.tiles
    rack = Counter(tiles.split(tiles.alphagram(position.racks[0])))
    leave = tuple((rack - Counter(move.spent() if move else exchange)).elements())
    return advice_of(position.board, move, exchange, leave, float(value))


@dataclass(frozen=True, slots=True, kw_only=True)
class Judge:
    """Chooses the method. Without `seconds` it counts work, so its verdicts never vary."""

    leaves: LeavesSource | None
    top: int
    simulate: bool = False
    seconds: float | None = None  # for each search
    seed: int | None = 0
    threads: int | None = None
    opponent: str = ""
    candidates: int | None = None
    plies: int = 2
    iterations: int | None = None
    progress: Callable[[float, float], object] | None = None
    strict: bool = False  # never falls back on a lesser method, and solves endgames to the end

    def rank(self, position: Position, include: Iterable[Advice | Move | str] = ()) -> Ranking:
        """The advice, with the plays to include. Tiles without leave values go by score."""
        count_option("top", operator.index(self.top), 0, sys.maxsize, least=1)
        plays = [include] if isinstance(include, str) else include
        deeds = list(dict.fromkeys(_legal_deed(position, play) for play in plays))
        ranking = self._rate(position, deeds)
        rated, shown = ranking.advice, ranking.advice[: self.top]
        if deeds and ranking.basis == "equity":
            rated = tuple(position.advise(top=None, leaves=self.leaves))
        merged = {_deed_of(each): each for each in (*shown, *ranking.included)}
        advice = tuple(sorted(merged.values(), key=_worth, reverse=True)) if deeds else shown
        # A search rates the best plays alone, so it cannot tell how many lie between.
        is_whole = ranking.basis in ("equity", "simulation")
        places = tuple(
            1 + sum(_worth(other) > _worth(own) for other in (rated if is_whole else advice))
            if is_whole or advice.index(own) < self.top
            else None
            for own in ranking.included
        )
        line = ranking.line if advice[0].move == shown[0].move else ()
        notes = tuple(self._notes(position, ranking.basis))
        return replace(ranking, advice=advice, line=line, places=places, notes=notes)

    def compare(self, position: Position, deed: Deed | None) -> tuple[Ranking, Advice | None]:
        """The advice, and a deed valued in the same way. A phony is valued, but never advised."""
        is_phony = isinstance(deed, Move) and bool(position.board.state.words(deed, True))
        judge = replace(self, top=self.top + (is_phony and self.simulate))
        ranking = judge._rate(position, [] if deed is None else [deed])
        played = next(iter(ranking.included), None)
        exact = ranking.exact and played not in ranking.estimated
        advice = tuple(each for each in ranking.advice if not (is_phony and each.move == deed))
        return replace(ranking, advice=advice[: self.top], exact=exact, included=()), played

    def _notes(self, position: Position, basis: Basis) -> Iterator[str]:
        if basis in ("simulation", "pre-endgame"):
            if not (any(position.scores) or position.board.is_empty):
                yield "the chances of winning assume that the scores are level; give `scores=`"
            if self.strict and any(position.racks[1:]) and not self.opponent:
                yield "the opponent's recorded rack is not used; give known tiles as `opponent=`"
        elif self.opponent and basis != "endgame":
            yield "the opponent's tiles count only in a simulation; add `simulate=True`"
        usual = {"candidates": None, "plies": 2, "iterations": None}
        unused = " or ".join(f"`{name}=`" for name in usual if getattr(self, name) != usual[name])
        if unused and basis != "simulation":
            why = "without `simulate=True`"
            if basis in ("pre-endgame", "endgame"):
                why = "this position is solved, not simulated, so"
            yield f"{why} there is no use for {unused}"

    def _rate(self, position: Position, deeds: Sequence[Deed]) -> Ranking:
        """At least the `top` plays, and the deeds as `included`."""
        board = position.board
        if is_endgame(position):
            with suppress(*() if self.strict else [BoardError]):  # the tiles do not add up
                return self._solve(position, deeds)
        leaves = self.leaves
        if self.simulate and is_pre_endgame(position):
            leaves = leaves_or_zeros(leaves, board.lexicon.tiles, board.layout)
        elif position.bag_size or not self.strict:
            leaves = self._leaves_for(board)
        if leaves is None and not self.strict:
            moves = board.moves(position.racks[0])
            ranked = [_by_score(position, move) for move in moves[: self.top]]
            included = tuple(_by_score(position, deed) for deed in deeds)
            advice = tuple(ranked or [_by_score(position, ())])
            return Ranking(basis="score", advice=advice, included=included)
        included = tuple(_appraise(position, deed, leaves) for deed in deeds)
        if self.simulate and position.bag_size:
            return self._look_ahead(position, included, leaves)
        advice = tuple(position.advise(top=self.top, leaves=leaves))
        return Ranking(basis="equity", advice=advice, included=included)

    def _leaves_for(self, board: Board) -> Leaves | None:
        try:
            return leaves_for(self.leaves, board.lexicon.tiles, board.layout)
        except LeavesError:
            if self.leaves is None and not self.strict:
                return None
            raise

    def _solve(self, position: Position, deeds: Sequence[Deed]) -> Ranking:
        work = _WORK if self.seconds is None and not self.strict else None
        start, seconds = monotonic(), self.seconds
        share = seconds and seconds * (_FOR_THE_ADVICE if deeds else 1)
        best = position.solve_moves(top=self.top, seconds=share, work=work)
        settled = {each.line[0]: each for each in best if each.exact or each is best[0]}
        own = []
        for at, deed in enumerate(deeds):
            move = deed if isinstance(deed, Move) else None
            left = seconds and max(start + seconds - monotonic(), 0) / (len(deeds) - at)
            found = settled.get(move) or position.solve(seconds=left, work=work, first=move)
            if best[0].exact and not found.exact:
                found = replace(found, value=min(found.value, best[0].value))
            own.append(found)
        plays, endgames = [*(each.line[0] for each in best), *deeds], best + own
        advice = [_valued(position, play, e.value) for play, e in zip(plays, endgames, strict=True)]
        proven = dict(zip(advice, (each.exact for each in endgames), strict=True))
        return Ranking(
            basis="endgame",
            advice=tuple(advice[: len(best)]),
            exact=best[0].exact,
            line=best[0].line,
            estimated=tuple(each for each, exact in proven.items() if not exact),
            included=tuple(advice[len(best) :]),
        )

    def _look_ahead(
        self, position: Position, include: Sequence[Advice], leaves: LeavesSource | None
    ) -> Ranking:
        counted = self.seconds is None
        shared: dict[str, Any] = {"seconds": self.seconds, "threads": self.threads}
        shared |= {"leaves": leaves, "include": include, "opponent": self.opponent}
        usual = max(self.top, _CANDIDATES)
        top = count_option(
            "candidates", self.candidates, usual, _MOST_CANDIDATES, least=1, clip=False
        )
        if is_pre_endgame(position):
            work = (_WORK if self.strict else _PRE_ENDGAME_WORK) if counted else None
            solved = position.solve_pre_endgame(top=self.top, work=work, **shared)
            ranking = Ranking(
                basis="pre-endgame",
                advice=tuple(solved),
                exact=solved[0].exact and solved[0].unbeaten,
                estimated=tuple(each for each in solved if not each.exact),
            )
        else:
            rated = position.simulate(
                top=top,
                plies=self.plies,
                iterations=_ITERATIONS if counted and not self.strict else self.iterations,
                seed=self.seed,
                progress=self.progress,
                **shared,
            )
            ranking = Ranking(basis="simulation", advice=tuple(rated))
        by_deed = {_deed_of(each): each for each in ranking.advice}
        return replace(ranking, included=tuple(by_deed[_deed_of(each)] for each in include))


def _legal_deed(position: Position, play: Advice | Move | str) -> Deed:
    board, rack, in_bag = position.board, position.racks[0], position.bag_size
    try:
        deed = _deed_of(play) if isinstance(play, Advice) else play
        if isinstance(deed, str) and (swapped := exchange_in(deed)) is not None:
            deed = board.split_rack(swapped)
        if not isinstance(deed, tuple):
            return board.check(deed, rack=rack)
        if deed and in_bag < max(board.layout.exchange_minimum, len(deed)):
            raise MoveError(f"a bag of {in_bag} is too small for that exchange")
        return tuple(sorted(deed))
    except (MoveError, RackError) as error:
        raise MoveError(f"cannot include {quoted(str(play))}: {error}") from None


def _deed_of(advice: Advice) -> Deed:
    return advice.move or advice.exchange


def _worth(advice: Advice) -> tuple[float | None, ...]:
    by_equity = advice.win_chance is None
    return (advice.equity,) if by_equity else (advice.win_chance, advice.mean_spread)


def _by_score(position: Position, deed: Deed) -> Advice:
    return _valued(position, deed, deed.score if isinstance(deed, Move) else 0)


def _appraise(position: Position, deed: Deed, leaves: LeavesSource | None) -> Advice:
    board = position.board
    return appraise(
        board,
        position.racks[0],
        deed,
        bag_size=position.bag_size,
        opponent=position.unseen,
        leaves=leaves,
    )
