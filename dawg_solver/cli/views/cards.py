"""Cards and the figures of a cardbox: as JSON, as tab-separated lines, or for a terminal."""

import sys
import time
from collections.abc import Iterator
from datetime import datetime

from dawg_solver.cli import terminal
from dawg_solver.cli.streams import json_line, print_json, print_lines, printable
from dawg_solver.cli.terminal import labelled, painter, widths_of, wrapped
from dawg_solver.errors import counted
from dawg_solver.study import Card, Cardbox, CardStats
from dawg_solver.study.schedule import day_of

_BAR = 40  # the longest bar of a forecast
_COUNTS = ("cards", "due", "new", "later", "resting", "answers", "passed")


def when(due: datetime) -> str:
    """A date as seen from now: "in 5 minutes", "tomorrow"."""
    now, then = time.time(), due.timestamp()
    minutes, days = round((then - now) / 60), (day_of(then) - day_of(now)).days
    if then <= now:
        return "now"
    if minutes < 60:
        return f"in {counted(max(minutes, 1), 'minute')}"
    if not days:
        return f"in {counted(round(minutes / 60), 'hour')}"
    return "tomorrow" if days == 1 else f"in {days:,} days"


def show_cards(cards: list[Card], *, json: bool) -> None:
    if not cards:
        return
    if json:
        print_lines(json_line(card.to_dict()) for card in cards)
    elif sys.stdout.isatty():
        print_lines(_card_table(cards))
    else:
        print_lines(map(_card_fields, cards))


def _card_fields(card: Card) -> str:
    due = "new" if card.new else card.due.isoformat()
    return "\t".join([printable(card.question), card.kind, due, " ".join(card.answers)])


def _card_table(cards: list[Card]) -> Iterator[str]:
    questions = [printable(card.question) for card in cards]
    widths = widths_of(questions)
    width, bold, dim = max(widths) + 2, painter(terminal.BOLD), painter(terminal.DIM)
    for card, question, size in zip(cards, questions, widths, strict=True):
        state = "resting" if not card.answers else "new" if card.new else when(card.due)
        head = bold(question) + " " * (width - size) + dim(f"{card.kind:10}{state:15}")
        answers = list(card.answers)
        yield from wrapped(head, width + 25, answers, widths_of(answers), gap=" ")


def show_stats(box: Cardbox, stats: CardStats, *, json: bool) -> None:
    if json:
        print_json({"cardbox": box.path, "lexicon": box.lexicon.name} | stats.to_dict())
    elif sys.stdout.isatty():
        print_lines(_stats_page(box, stats))
    else:
        lines = [f"{name}\t{getattr(stats, name)}" for name in _COUNTS]
        lines += [f"forecast\t{day}\t{cards}" for day, cards in stats.forecast]
        lines += [f"missed\t{printable(word)}\t{times}" for word, times in stats.most_missed]
        print_lines(lines)


def _stats_page(box: Cardbox, stats: CardStats) -> Iterator[str]:
    bold = painter(terminal.BOLD)
    yield printable(f"{box.path}, with {box.lexicon.name or 'an unnamed lexicon'}")
    resting = f", {stats.resting:,} with no answer" if stats.resting else ""
    due = bold(f"{stats.due:,} due now") + f", {stats.new:,} new, {stats.later:,} later"
    yield f"{counted(stats.cards, 'card')}: {due}{resting}"
    if stats.answers:
        share = stats.passed / stats.answers
        yield f"{counted(stats.answers, 'answer')} given, {share:.0%} of them passed"
    if stats.next_due and stats.forecast:
        yield from ["", bold("Coming up"), *_forecast(stats)]
    if stats.next_due and not any(cards for _, cards in stats.forecast):
        yield f"The next card is due {when(stats.next_due)}."
    if stats.most_missed:
        yield from ["", bold("Missed most")]
        yield from labelled("  ", [f"{word} ({times})" for word, times in stats.most_missed])


def _forecast(stats: CardStats) -> Iterator[str]:
    most = max(cards for _, cards in stats.forecast)
    block = "█" if "utf" in sys.stdout.encoding.lower() else "#"
    for ahead, (day, cards) in enumerate(stats.forecast):
        name = ("later today", "tomorrow")[ahead] if ahead < 2 else f"{day:%a %d %b}"
        bar = block * -(-cards * _BAR // max(most, _BAR))
        yield f"  {name:12}{cards:{len(f'{most:,}')},}  {painter(terminal.HOOK)(bar)}"
