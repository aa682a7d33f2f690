"""Replays a game record, and compares each turn with what could have been played."""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from dawg_solver._core.base.options import count_option, seconds_option
from dawg_solver.board.analysis.advice import Advice
from dawg_solver.board.analysis.leaves import Leaves, LeavesSource
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.play.ranking import Basis, Judge
from dawg_solver.board.records.record import TURNS, GameRecord, RecordedTurn, Replay, fault
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import LayoutSource
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Deed
from dawg_solver.errors import BoardError, LimitError, MismatchWarning, counted, warn
from dawg_solver.lexicon import Lexicon
from dawg_solver.tiles import Tiles

_DIGITS = 3  # leave values are kept in thousandths of a point, so less than that is a tie
_COSTLY_POINTS, _COSTLY_CHANCE = 10, 0.05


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
    estimated: tuple[Advice, ...] = field(default=(), repr=False)  # after solving: those unproven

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
    def is_phony(self) -> bool:
        """Whether the play formed a word that the lexicon lacks, or was challenged off."""
        return bool(self.invalid_words) or self.withdrawn

    @property
    def is_bingo(self) -> bool:
        """Whether a full rack was placed, and stayed on the board."""
        return bool(self.played and self.played.is_bingo and not self.withdrawn)

    @property
    def missed_bingos(self) -> tuple[str, ...]:
        """The playable bingos in alphabet order, if no bingo stayed on the board."""
        if self.is_bingo:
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
        by_spread = self.advised and self.advised.mean_spread is not None
        return self._shortfall("mean_spread" if by_spread else "equity")

    @property
    def win_chance(self) -> float | None:
        """In a simulated review, the player's chance of winning after what was done."""
        return self.appraisal.win_chance if self.appraisal else None

    @property
    def win_chance_lost(self) -> float | None:
        """In a simulated review, how much likelier the advice was to win, from 0 to 1."""
        return None if self.win_chance is None else self._shortfall("win_chance")

    @property
    def is_best(self) -> bool:
        """Whether nothing was lost, and not by a phony."""
        return self.equity_lost == 0 and not self.win_chance_lost and not self.is_phony

    @property
    def cost(self) -> float:
        """The loss on a scale where 1 is costly: 5% of the chance of winning, or else 10 points."""
        if (chance := self.win_chance_lost) is not None:
            return chance / _COSTLY_CHANCE
        return (self.equity_lost or 0) / _COSTLY_POINTS

    @property
    def loss(self) -> str:
        """What was lost in words, or "" if nothing was."""
        lost, chance = self.equity_lost or 0, self.win_chance_lost
        if not (lost or chance):
            return ""
        if self.basis == "equity":
            return f"{lost:.1f} equity lost" if lost >= 0.05 else "under 0.1 equity lost"
        if chance is not None:
            return f"{chance:.1%} win chance and {lost:.1f} spread lost"
        how = "left behind" if self.basis == "score" else "lost in the endgame"
        return f"{counted(lost, 'point')} {how}"

    def written_chance(self, advice: Advice) -> str:
        """The chance of one of the turn's plays. An estimate has a ~, and is never 0 or 100%."""
        draws, chance = getattr(advice, "draws", ()), advice.win_chance or 0
        if all(draw.proven for draw in draws) if draws else self.basis == "endgame" and self.exact:
            return f"{chance:.1%}"
        return f"~{min(max(chance, 0.001), 0.999):.1%}"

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
            "win_chance": self.win_chance,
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


@dataclass(frozen=True, kw_only=True)
class PlayerSummary:
    """One player's totals."""

    player: str
    turns: int
    known_turns: int  # those with a whole rack
    judged_turns: int  # those with an `equity_lost`
    best_turns: int  # those that lost nothing, but for phonies
    equity_lost: float
    by_score: bool  # some turns had no leave values, so what they lost is only score
    points_left: int  # on the known turns
    bingos: int  # played, and not withdrawn
    missed_bingos: int  # turns on which one was missed
    phonies: int = 0
    withdrawn: int = 0  # those of the phonies that were challenged off
    win_chance_lost: float | None = None  # in a simulated review; 1 is a whole game

    @property
    def mean_equity_lost(self) -> float | None:
        """The equity lost in a judged turn."""
        return round(self.equity_lost / self.judged_turns, _DIGITS) if self.judged_turns else None

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return asdict(self) | {"mean_equity_lost": self.mean_equity_lost}

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        """Release 1.1 pickled a list of the first fields."""
        names = (each.name for each in fields(self))
        vars(self).update(state if isinstance(state, dict) else zip(names, state, strict=False))


def summarize_players(turns: Iterable[TurnReview]) -> list[PlayerSummary]:
    """Add up the turns of any number of games, for each nickname in the order met."""
    by_player: dict[str, list[TurnReview]] = {}
    for turn in turns:
        by_player.setdefault(turn.player, []).append(turn)
    return [_summary(player, own) for player, own in by_player.items()]


def _summary(player: str, turns: list[TurnReview]) -> PlayerSummary:
    known = [turn for turn in turns if turn.whole_rack]
    losses = [lost for turn in turns if (lost := turn.equity_lost) is not None]
    chances = [lost for turn in turns if (lost := turn.win_chance_lost) is not None]
    return PlayerSummary(
        player=player,
        turns=len(turns),
        known_turns=len(known),
        judged_turns=len(losses),
        best_turns=sum(turn.is_best for turn in turns),
        equity_lost=round(math.fsum(losses), _DIGITS),
        by_score=any(turn.basis == "score" and turn.appraisal for turn in turns),
        points_left=sum(turn.points_left or 0 for turn in known),
        bingos=sum(turn.is_bingo for turn in turns),
        missed_bingos=sum(bool(turn.missed_bingos) for turn in known),
        phonies=sum(turn.is_phony for turn in turns),
        withdrawn=sum(turn.withdrawn for turn in turns),
        win_chance_lost=round(math.fsum(chances), _DIGITS) if chances else None,
    )


def costliest(turns: Iterable[TurnReview]) -> list[TurnReview]:
    """The five worst of the costly turns, the worst first."""
    return sorted((turn for turn in turns if turn.cost >= 1), key=lambda turn: -turn.cost)[:5]


def missed_bingos(turns: Iterable[TurnReview], *, likeliest: int | None = None) -> list[str]:
    """The words of the bingos missed, each once, in the order met, or each turn's `likeliest`."""
    most = count_option("likeliest", likeliest, 0, 1 << 30, least=1)
    words: list[str] = []
    for turn in turns:
        missed, tiles = turn.missed_bingos, turn.board.lexicon.tiles
        words += tiles.sort_words(missed, by="probability")[:most] if most else missed
    return list(dict.fromkeys(words))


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
    threads: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[TurnReview]:
    """Review every turn, or those of the `player` with this nickname or full name, in any case.

    Words that the lexicon lacks are replayed all the same, and flagged. Without `tiles`, the
    lexicon must have those that the record names. Each turn keeps its `top` pieces of advice, and
    with 0 none is sought. An endgame or a simulation gets `seconds`, or else a fixed amount of
    work, which makes the review the same every time. `progress(done, total)` is told of the turns.
    """
    top = count_option("top", operator.index(top), 0, sys.maxsize)
    seconds = None if (limit := seconds_option(seconds)) == math.inf else limit
    turns = Replay(record, lexicon, layout, tiles).turns
    if not turns:
        return []
    board = turns[0].position.board
    table = None if leaves is None else Leaves.load(leaves, tiles=board.lexicon.tiles)
    judge = Judge(
        leaves=table, top=top, simulate=simulate, seconds=seconds, seed=seed, threads=threads
    )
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
    advice, estimated = ranking.advice, ranking.estimated
    if judge.simulate and ranking.basis == "endgame":
        advice = tuple(_decided(each, position) for each in advice)
        estimated = tuple(_decided(each, position) for each in estimated)
        appraisal = appraisal and _decided(appraisal, position)
    return replace(
        review,
        basis=ranking.basis,
        exact=ranking.exact,
        advice=advice,
        appraisal=appraisal,
        estimated=estimated,
    )


def _decided(advice: Advice, position: Position) -> Advice:
    """An endgame's advice with its outcome, so that a game thrown away there counts as one."""
    spread = position.scores[0] - position.scores[1] + advice.equity
    return replace(advice, win_chance=0.5 if spread == 0 else float(spread > 0))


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
