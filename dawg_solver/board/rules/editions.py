"""The published lexicons that games are played with, such as CSW21, known by their names."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

_FAMILIES = {
    "catalan": "DISC",
    "dutch": "DSW",
    "english": "AMERICA CEL CSW ECWL NSWL NWL OSPD OSW OTCWL OWL SOWPODS TWL WOW",
    "french": "FRA ODS",
    "german": "CGL DEUTSCH RD",
    "norwegian": "NSF",
    "polish": "OSPS",
    "spanish": "FILE FISE",
}
_TILES = {family: tiles for tiles, names in _FAMILIES.items() for family in names.split()}
_NAME = re.compile(r"([A-Z]+)[-_ ]?([0-9]{0,4})(X?)(?![A-Z0-9])")
# These are everyday words too, so they take this many digits to name an edition.
_LEAST_DIGITS = {"DISC": 1, "FILE": 4, "FRA": 2, "OWL": 1, "RD": 2, "WOW": 2}


class Edition(NamedTuple):
    """One edition of a published lexicon."""

    name: str  # as records write it
    tiles: str  # the bundled set that it is played with


@lru_cache(maxsize=32)
def edition_of(name: str | None) -> Edition | None:
    """The edition that a lexicon is named for, as are CSW21, nwl2023 and FRA20-defs."""
    found = _NAME.match((name or "").upper())
    if not found or found[1] not in _TILES or len(found[2]) < _LEAST_DIGITS.get(found[1], 0):
        return None
    if not found[2] and found.end() < len(found.string):
        return None
    return Edition("".join(found.groups()), _TILES[found[1]])


def same_lexicon(one: str, other: str) -> bool:
    """Whether two names mean one lexicon. A year may have two digits or four."""
    return _plain(one) == _plain(other)


def _plain(name: str) -> str:
    edition = edition_of(name)
    return re.sub(r"(19|20)(?=[0-9]{2})", "", edition.name) if edition else name.upper()
