"""The benchmark's table, as Markdown, and its chart, as SVG."""

import math
import platform
from argparse import Namespace
from html import escape

from benchmarks.measure import Row

_UNITS = {
    "s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
    "bytes": [(1e6, "MB"), (1e3, "KB"), (1, "bytes")],
}


def amount(value: float, unit: str = "s") -> str:
    if unit == "count":
        return f"{value:g}"
    scale, name = next((pair for pair in _UNITS[unit] if value >= pair[0]), _UNITS[unit][-1])
    return f"{_figure(value / scale)} {name}"


def _figure(value: float) -> str:
    return f"{value:,.{0 if value >= 99.5 else 1 if value >= 9.95 else 2}f}"


def heading(options: Namespace) -> str:
    return (
        f"{options.words.name}, {len(options.word_list):,} words; "
        f"Python {platform.python_version()} on {platform.machine()}\n\n"
        "| work | dawg_solver | rival | its cost | ratio | must | aim |\n"
        "| --- | ---: | --- | ---: | ---: | ---: | ---: |"
    )


def line(row: Row) -> str:
    targets = [
        "" if target is None else f"{target:.3g}x{' (missed)' if row.ratio < target else ''}"
        for target in (row.must, row.aim)
    ]
    costs = amount(row.ours, row.unit), row.rival, amount(row.theirs, row.unit)
    return f"| {' | '.join([row.work, *costs, _figure(row.ratio) + 'x', *targets])} |"


def remarks(rows: list[Row]) -> str:
    return "".join(f"\n- {row.remark}" for row in rows if row.remark)


def chart(rows: list[Row]) -> str:
    """A bar for each row meant to beat a rival, or sets us against dawg2, on a log scale."""
    yardsticks = ("walk", "one core", "the time allowed")
    timed = [row for row in rows if row.unit == "s" and row.rival not in yardsticks]
    rows = [row for row in timed if (row.must or row.aim or 0) >= 1 or row.rival == "dawg2"]
    left, decade, step = 600, 115, 20
    height = step * len(rows) + 60
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 980 {height}" '
        'font-family="sans-serif" font-size="12">',
        f'<rect width="980" height="{height}" fill="white"/>',
        f'<text x="{left}" y="16" font-weight="bold">Times faster than the rival</text>',
    ]
    for power in range(4):
        x = left + power * decade
        parts.append(f'<path d="M{x} 26V{height - 26}" stroke="#ccc"/>')
        parts.append(f'<text x="{x}" y="{height - 10}" text-anchor="middle">{10**power}x</text>')
    for place, row in enumerate(rows):
        y, width = 30 + place * step, math.log10(row.ratio) * decade
        label = escape(f"{row.work} (against {row.rival})".replace("`", ""))
        label_end = left + min(width, 0) - 8
        parts += [
            f'<text x="{label_end:.0f}" y="{y + 12}" text-anchor="end">{label}</text>',
            f'<path d="M{left} {y}h{width:.0f}v15H{left}z" fill="#3b7ea1"/>',
            f'<text x="{left + max(width, 0) + 5:.0f}" y="{y + 12}">{_figure(row.ratio)}x</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
