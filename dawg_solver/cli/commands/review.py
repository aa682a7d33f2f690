"""The `review` command."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from dawg_solver.board import TurnReview, read_gcg, review_game
from dawg_solver.board.records.gcg import decode_record
from dawg_solver.cli.answers import status
from dawg_solver.cli.commands.positions import Lexicons, add_board_options
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import print_json, printable
from dawg_solver.errors import GameRecordError

_MOST_SHOWN = 12  # bingos for a turn; JSON has them all


def configure_review(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME.gcg", help="a game record, or - for standard input")
    add_board_options(parser)
    parser.examples("game.gcg", "partia.gcg --lexicon osps.dawg --tiles polish")


def run_review(args: Namespace) -> int:
    piped = args.game == "-"
    source = "standard input" if piped else args.game
    try:
        record = read_gcg(decode_record(sys.stdin.buffer, source) if piped else Path(source))
        lexicon, tiles = Lexicons(args).for_file(record.pragmas)
        turns = review_game(record, lexicon, layout=args.layout, tiles=tiles)
    except GameRecordError as error:
        raise GameRecordError(f"{source}: {printable(str(error))}", error.line) from None
    for number, turn in enumerate(turns, 1):
        if args.json:
            print_json({"turn": number} | _fields(turn))
        else:
            _say(f"{number:2}. {_headline(turn)}", "bold")
            for remark, style in _remarks(turn):
                _say(f"    {remark}", style)
    if not args.json:
        print()
        for player in record.players:
            _say(_summary(player, [turn for turn in turns if turn.player == player]), "bold")
    return status(bool(turns))


def _fields(turn: TurnReview) -> dict[str, object]:
    return {
        "line": turn.line,
        "player": turn.player,
        "kind": turn.kind,
        "rack": turn.rack,
        "played": str(turn.played) if turn.played else None,
        "score": turn.score,
        "recorded_score": turn.recorded_score,
        "invalid_words": turn.invalid_words,
        "withdrawn": turn.withdrawn,
        "best": str(turn.best) if turn.best else None,
        "best_score": turn.best_score,
        "points_left": turn.points_left,
        "bingos": list(map(str, turn.bingos)),
        "missed_bingos": turn.missed_bingos,
        "unplayable_bingos": turn.unplayable_bingos,
    }


def _say(line: str, style: str) -> None:
    if sys.stdout.isatty():
        from dawg_solver.cli.views.terminal import console

        console().print(printable(line), style=style, soft_wrap=True)
    else:
        print(printable(line))


def _headline(turn: TurnReview) -> str:
    deed = "passed" if turn.kind == "pass" else "exchanged"
    if turn.played:
        deed = f"played {turn.played} for {turn.score}" + ", withdrawn" * turn.withdrawn
    return f"{turn.player} ({turn.rack or 'rack unknown'}) {deed}"


def _remarks(turn: TurnReview) -> Iterator[tuple[str, str]]:
    """What there is to say about a turn, each with its colour."""
    if turn.score != turn.recorded_score:
        yield f"score disagrees: recorded {turn.recorded_score}, recomputed {turn.score}", "red"
    if turn.invalid_words:
        yield f"not in the lexicon: {', '.join(turn.invalid_words)}", "red"
    if turn.best:
        style = "" if turn.points_left else "green"
        yield f"best: {turn.best} for {turn.best.score}, {turn.points_left} left behind", style
    elif turn.rack:
        yield "best: no word in the lexicon fits", ""
    if turn.bingos:
        label = "missed bingos" if turn.missed_bingos else "playable bingos"
        bingos = _some([f"{move} {move.score}" for move in turn.bingos])
        yield f"{label}: {bingos}", "yellow" if turn.missed_bingos else ""
    if turn.unplayable_bingos:
        yield f"bingos with no place: {_some(turn.unplayable_bingos)}", "cyan"


def _some(words: Sequence[str]) -> str:
    more = len(words) - _MOST_SHOWN
    return ", ".join(words[:_MOST_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def _summary(player: str, turns: list[TurnReview]) -> str:
    known = [turn for turn in turns if turn.rack]
    left = sum(turn.points_left or 0 for turn in known)
    missed = sum(bool(turn.missed_bingos) for turn in known)
    return (
        f"{player}: {left} points left behind; a bingo missed on {missed} of {len(known)} turns"
        + " with a known rack" * (len(known) < len(turns))
    )
