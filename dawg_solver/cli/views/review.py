"""A review, worded for people."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence

from dawg_solver.board import Advice, GameRecord, PlayerSummary, TurnReview
from dawg_solver.cli.streams import counted, printable
from dawg_solver.cli.terminal import (
    BOLD,
    CYAN,
    DIM,
    GREEN,
    HEADING,
    ITALIC,
    RED,
    YELLOW,
    flowed,
    print_block,
)

_MOST_SHOWN = 12  # bingos for a turn; JSON has them all
_HANGING = 6
_BLUNDER = 20  # points of equity
_Remark = tuple[str, str]  # its text and its colour


def show_game(record: GameRecord, turns: Sequence[TurnReview], title: str | None) -> None:
    """The turns of one game, under a title if there are several games."""
    if title is not None:
        _say(title, HEADING)
    for turn in turns:
        pairs = zip(record.players, turn.scores, strict=True)
        scores = ", ".join(f"{player} {score}" for player, score in pairs)
        _say(f"{turn.number:2}. {_headline(turn)}; {scores}", BOLD)
        for remark, style in (*_verdict(turn), *_remarks(turn)):
            _say(remark, style, indent=4)
    print(flush=True)


def show_summary(summary: PlayerSummary) -> None:
    loss = "no turn could be judged"
    if summary.judged_turns:
        unit = "points" if summary.by_score else "equity"
        loss = f"{summary.equity_lost:,.1f} {unit} lost, {summary.mean_equity_lost:.1f} a turn; "
        loss += f"no loss on {summary.best_turns:,} of {summary.judged_turns:,} turns"
    _say(f"{summary.player}: {loss}", BOLD)
    bingos = f"{counted(summary.bingos, 'bingo')} played"
    if known := summary.known_turns:
        bingos += f"; a bingo missed on {summary.missed_bingos:,} of {known:,} turns"
        bingos += " with a known rack" * (known < summary.turns)
    _say(bingos, "", indent=4)


def _say(line: str, style: str, indent: int = 0) -> None:
    line = " " * indent + printable(line)
    print_block(flowed(line, style, hanging=_HANGING) if sys.stdout.isatty() else [line])


def _headline(turn: TurnReview) -> str:
    exchanged = turn.board.lexicon.tiles.join(turn.exchanged)
    deed = "passed" if turn.kind == "pass" else f"exchanged {exchanged}".rstrip()
    if turn.played:
        deed = f"played {turn.played} for {turn.score}" + ", withdrawn" * turn.withdrawn
    return f"{turn.player} ({turn.rack or 'rack unknown'}) {deed}"


def _verdict(turn: TurnReview) -> Iterator[_Remark]:
    """The advice, and what it would have gained."""
    advised, lost = turn.advised, turn.equity_lost
    if advised is None:
        if turn.rack and not turn.whole_rack:
            yield "only part of the rack is recorded, so the turn is not judged", DIM
        return
    doubt = " (not exact; --seconds searches longer)" * (turn.exact is False)
    if lost is None:
        yield f"advised: {_described(turn, advised)}", ""
    elif turn.appraisal and str(turn.appraisal) == str(advised):
        yield f"advised: the same{doubt}", GREEN
    elif not (lost or turn.win_chance_lost):
        yield f"advised: {_described(turn, advised)}, which is no better{doubt}", GREEN
    else:
        style = RED if lost >= _BLUNDER else ""
        yield f"advised: {_described(turn, advised)}; {_loss(turn, lost)}{doubt}", style


def _described(turn: TurnReview, advice: Advice) -> str:
    tiles = turn.board.lexicon.tiles
    score = f" for {advice.score}" * bool(advice.move)
    leave = f", keeping {tiles.join(advice.leave)}" * bool(advice.leave)
    return str(advice) + score + leave


def _loss(turn: TurnReview, lost: float) -> str:
    if turn.basis == "simulation":
        return f"{turn.win_chance_lost:.1%} win chance and {lost:.1f} spread lost"
    if turn.basis == "equity":
        return f"{lost:.1f} equity lost" if lost >= 0.05 else "under 0.1 equity lost"
    points = counted(lost, "point")
    return f"{points} lost in the endgame" if turn.basis == "endgame" else f"{points} left behind"


def _remarks(turn: TurnReview) -> Iterator[_Remark]:
    if turn.score != turn.recorded_score:
        yield f"score disagrees: recorded {turn.recorded_score}, recomputed {turn.score}", RED
    if turn.invalid_words:
        yield f"not in the lexicon: {', '.join(turn.invalid_words)}", RED
    if turn.rack and not turn.best:
        yield "no word in the lexicon fits" + " those tiles" * (not turn.whole_rack), ""
    elif turn.best and turn.advised and turn.best.score > max(turn.score, turn.advised.score):
        yield f"top score: {turn.best} for {turn.best.score}", DIM
    if turn.bingos:
        label = "missed bingos" if turn.missed_bingos else "playable bingos"
        bingos = _some([f"{move} {move.score}" for move in turn.bingos])
        yield f"{label}: {bingos}", YELLOW if turn.missed_bingos else DIM
    if turn.unplayable_bingos:
        yield f"bingos with no place: {_some(turn.unplayable_bingos)}", CYAN
    for note in turn.notes:
        yield f"note: {note}", ITALIC


def _some(words: Sequence[str]) -> str:
    more = len(words) - _MOST_SHOWN
    return ", ".join(words[:_MOST_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
