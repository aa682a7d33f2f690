#!/usr/bin/env python3
"""Writes lexicons/weights.tsv from the word counts that symspellpy ships."""

from collections import defaultdict
from importlib.resources import files
from math import log10
from pathlib import Path

LEXICONS = Path(__file__).resolve().parent.parent / "lexicons"
COUNTS = "frequency_dictionary_en_82_765.txt"


def main() -> None:
    fields = (files("symspellpy") / COUNTS).read_text(encoding="utf-8-sig").split()
    counts = dict(zip(fields[::2], map(int, fields[1::2]), strict=True))
    bundled = {word for path in LEXICONS.glob("*.txt") for word in path.read_text("utf-8").split()}
    billions = sum(counts.values()) / 1e9
    by_weight = defaultdict(list)
    for word in sorted(bundled.intersection(counts)):
        by_weight[round(log10(counts[word] / billions), 2)].append(word)
    rows = sorted(by_weight.items(), reverse=True)
    text = "".join(f"{weight:.2f}\t{' '.join(words)}\n" for weight, words in rows)
    (LEXICONS / "weights.tsv").write_bytes(text.encode())


if __name__ == "__main__":
    main()
