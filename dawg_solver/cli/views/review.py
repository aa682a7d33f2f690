"""A review, worded for people."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence

from dawg_solver.board import Advice, GameRecord, PlayerSummary, TurnReview
from dawg_solver.board.play.review import costliest
from dawg_solver.cli.streams import print_lines, printable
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
)
from dawg_solver.errors import counted

_MOST_SHOWN = 12  # bingos for a turn; JSON has them all
_HANGING = 6
_BLUNDER = 2  # times a costly turn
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
    if worst := [turn for turn in costliest(turns) if turn.win_chance_lost]:
        losses = (f"{turn.number} ({turn.player}, {turn.win_chance_lost:.1%})" for turn in worst)
        _say(f"costliest turns: {', '.join(losses)}", "")
    for event in record.adjustments:
        _say(f"{event.player}: {event.score:+} {event.reason}", "")
    scores = ", ".join(f"{player} {total}" for player, total in record.totals.items())
    winners = record.result()["winners"]
    outcome = "a tie" if winners[1:] else f"{''.join(winners)} wins"
    _say(f"final score: {scores}; {outcome}" if winners else f"unfinished at {scores}", BOLD)
    print(flush=True)


def show_summary(summary: PlayerSummary) -> None:
    loss = "no turn could be judged"
    if summary.judged_turns:
        unit = "points" if summary.by_score else "equity"
        unit = unit if summary.win_chance_lost is None else "spread"
        loss = f"{summary.equity_lost:,.1f} {unit} lost, {summary.mean_equity_lost:.1f} a turn; "
        loss += f"no loss on {summary.best_turns:,} of {counted(summary.judged_turns, 'turn')}"
    if summary.win_chance_lost is not None:
        loss = f"{summary.win_chance_lost:,.1%} win chance lost; {loss}"
    _say(f"{summary.player}: {loss}", BOLD)
    bingos = f"{counted(summary.bingos, 'bingo')} played"
    if known := summary.known_turns:
        bingos += f"; a bingo missed on {summary.missed_bingos:,} of {counted(known, 'turn')}"
        bingos += " with a known rack" * (known < summary.turns)
    if summary.phonies:
        phonies = counted(summary.phonies, "phony", "phonies")
        bingos += f"; {phonies} played, {summary.withdrawn:,} withdrawn"
    _say(bingos, "", indent=4)


def _say(line: str, style: str, indent: int = 0) -> None:
    line = " " * indent + printable(line)
    print_lines(flowed(line, style, hanging=_HANGING) if sys.stdout.isatty() else [line])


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
    elif turn.appraisal and str(turn.appraisal) == str(advised) and turn.is_best:
        yield f"advised: the same{doubt}", GREEN
    elif turn.is_best:
        yield f"advised: {_described(turn, advised)}, which is no better{doubt}", GREEN
    else:
        loss = turn.loss or ("the phony came off" if turn.withdrawn else "the phony stood")
        style = RED if turn.cost >= _BLUNDER else ""
        yield f"advised: {_described(turn, advised)}; {loss}{doubt}", style
    if turn.appraisal and turn.win_chance is not None:
        instead = f", and {turn.written_chance(advised)} as advised" * bool(turn.win_chance_lost)
        yield f"win chance held: {turn.written_chance(turn.appraisal)}{instead}", ""


def _described(turn: TurnReview, advice: Advice) -> str:
    tiles = turn.board.lexicon.tiles
    score = f" for {advice.score}" * bool(advice.move)
    leave = f", keeping {tiles.join(advice.leave)}" * bool(advice.leave)
    return str(advice) + score + leave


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
