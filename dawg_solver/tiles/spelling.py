"""How a tile set spells text: letter case, Unicode form and accents."""

from __future__ import annotations

from dawg_solver._core.base.codec import joins_leftward
from dawg_solver.errors import TileSetError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

DOTLESS = "\N{LATIN SMALL LETTER DOTLESS I}"
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
_MAX_OVERLAPS = 4096


class Spelling:
    """Brings text to the one form that tiles are written in.

    The steps: NFC, the `upper` rules, Unicode upper-casing, NFC again, the `fold` rules, and with
    `strip_accents` the loss of accents from every letter that no tile holds. Joiners only shape
    the letters beside them, so they are dropped unless a tile holds them.
    """

    def __init__(
        self,
        alphabet: Sequence[str],
        upper: Mapping[str, str],
        fold: Mapping[str, str],
        strip_accents: bool,
    ) -> None:
        self.upper, self.fold, self.strip_accents = dict(upper), dict(fold), strip_accents
        self._upper = {ord(old): new for old, new in upper.items()}
        self._fold = {ord(old): new for old, new in fold.items()}
        self._characters = frozenset("".join(alphabet))
        self._joiners = {ord(c): "" for c in _JOINERS if alphabet and c not in self._characters}
        self._spares_ascii = not any(old.isascii() for old in (*upper, *fold))

    def normalize(self, text: str) -> str:
        if self._spares_ascii and text.isascii():
            return text.upper()
        text = _composed(_composed(text).translate(self._upper).upper())
        if self._fold:
            text = _composed(text.translate(self._fold))
        if not text.isprintable():
            text = _composed(text.translate(self._joiners))
        if self.strip_accents and not self._characters.issuperset(text):
            text = "".join([c if c in self._characters else self._bare(c) for c in text])
        return text

    def _bare(self, character: str) -> str:
        from unicodedata import category, normalize

        parts = [part for part in normalize("NFD", character) if category(part) != "Mn"]
        return _composed("".join(parts)).translate(self._fold)

    def lower(self, character: str) -> str:
        """The lower-case character that reads back as this one, or this one if there is none."""
        ruled = [old for old, new in self.upper.items() if new == character]
        candidates = [*ruled, character.lower(), DOTLESS]
        return next((c for c in candidates if self.normalize(c) == character), character)


def _composed(text: str) -> str:
    if text.isascii():
        return text
    from unicodedata import normalize

    return normalize("NFC", text)


def impossible_runs(alphabet: Sequence[str]) -> list[tuple[str, ...]]:
    """Runs of tiles that no word can hold, because their text reads back as other tiles.

    With Spanish tiles C then H is one, since that text is the tile CH.
    """
    runs: list[tuple[str, ...]] = []
    for long in alphabet:
        for short in (long[:end] for end in range(1, len(long)) if long[:end] in alphabet):
            for rest in _runs_starting(long[len(short) :], alphabet):
                runs.append((short, *rest))
                if len(runs) > _MAX_OVERLAPS:
                    raise TileSetError("the tiles of several characters overlap in too many ways")
    for mark in (tile for tile in alphabet if joins_leftward(tile[0])):
        runs += [(tile, mark) for tile in alphabet if _composed(tile + mark) != tile + mark]
    return runs


def _runs_starting(text: str, alphabet: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """The shortest runs of tiles whose text starts with `text`."""
    for tile in alphabet:
        if tile.startswith(text):
            yield (tile,)
        elif text.startswith(tile):
            yield from ((tile, *rest) for rest in _runs_starting(text[len(tile) :], alphabet))
