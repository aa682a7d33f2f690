"""The names of published lexicons, such as CSW21 and FRA20, and the tiles that they imply."""

from __future__ import annotations

import os
import re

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
# These are everyday words too, so they take this many digits to name an edition.
_LEAST_DIGITS = {"DISC": 1, "FILE": 4, "FRA": 2, "OWL": 1, "RD": 2, "WOW": 2}


def published_name(name: str | None) -> str | None:
    """The edition that a lexicon is named for, as records write it: NWL2023 for nwl2023-defs."""
    found = _match(name)
    return "".join(found.groups()) if found else None


def published_tiles(name: str | None) -> str | None:
    """The bundled tiles of an edition. English words are played with several, so imply none."""
    found = _match(name)
    return _TILES[found[1]] if found and _TILES[found[1]] != "english" else None


def implied_tiles(source: object) -> str | None:
    """The tiles for a file that cannot name its own, if it is named for an edition's year.

    A list such as deutsch.txt, disc1.txt or file0001.txt may hold any words.
    """
    if not isinstance(source, str | os.PathLike):
        return None
    found = _match(os.path.splitext(os.path.basename(os.fsdecode(source)))[0])
    if not found or found[1] + found[2] in ("DEUTSCH", "DISC1"):
        return None
    return None if found[1] == "FILE" and found[2][:2] != "20" else published_tiles(found[0])


def same_lexicon(one: str, other: str) -> bool:
    """Whether two names mean one lexicon. A year may have two digits or four."""
    return _plain(one) == _plain(other)


def _plain(name: str) -> str:
    published = published_name(name)
    return re.sub(r"(19|20)(?=[0-9]{2})", "", published) if published else name.upper()


def _match(name: str | None) -> re.Match[str] | None:
    """The family, the year or number, and the X of an expurgated list."""
    name = (name or "").upper()
    if not name.startswith(tuple(_TILES)):  # spares most lookups the compiling of a pattern
        return None
    found = re.match(r"([A-Z]+)[-_ ]?([0-9]{0,4})(X?)(?![A-Z0-9])", name)
    if not found or found[1] not in _TILES or len(found[2]) < _LEAST_DIGITS.get(found[1], 0):
        return None
    return found if found[2] or found.end() == len(name) else None
