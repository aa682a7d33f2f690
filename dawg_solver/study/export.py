"""Cards for other programs: an Anki deck, or two columns of text."""

import os
from collections.abc import Iterable

from dawg_solver.formats.atomic import check_output, write_atomically
from dawg_solver.lexicon import Lexicon
from dawg_solver.study.cards import Card


def export_cards(
    cards: Iterable[Card],
    lexicon: Lexicon,
    path: str | os.PathLike[str],
    *,
    deck: str | None = None,
) -> int:
    """Write the cards that have answers, and return their number.

    A name that ends in .apkg gets an Anki deck, called `deck` or else after the tiles. Any other
    gets a question and its answers on each line, parted by a tab, or in a .csv file by a comma.
    """
    check_output(path)
    cards = [card for card in cards if card.answers]
    suffix = os.path.splitext(os.fsdecode(path))[1].lower()
    if suffix == ".apkg":
        from dawg_solver.study.anki import pack_deck

        write_atomically(path, pack_deck([(front(card), card) for card in cards], lexicon, deck))
    else:
        lines = card_lines(cards, "," if suffix == ".csv" else "\t")
        write_atomically(path, (f"{line}\n".encode() for line in lines))
    return len(cards)


def card_lines(cards: Iterable[Card], gap: str = "\t") -> list[str]:
    """A line for each card that has answers."""
    return [f"{front(card)}{gap}{' '.join(card.answers)}" for card in cards if card.answers]


def front(card: Card) -> str:
    """The question, written so that the hooks of ART differ from its anagrams."""
    return f"?{card.question}?" if card.kind == "hooks" else card.question
