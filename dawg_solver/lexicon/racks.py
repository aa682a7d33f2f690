"""Racks that may hold classes, as in Z[AEIOU][AEIOU]. A class stands for any one of its tiles."""

from __future__ import annotations

from dawg_solver._core.base.codec import quoted
from dawg_solver._core.search.chooser import MOST_CLASSES, Hand
from dawg_solver.errors import PatternError, RackError
from dawg_solver.tiles import BLANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from dawg_solver._core.search.matcher import Matcher
    from dawg_solver._core.search.searcher import Searcher
    from dawg_solver.tiles import Rack, TileSet

_MAX_TILES = 255


class ClassedRack:
    """A rack, read. `pieces` are its tiles, blanks and classes as text, in the order given."""

    def __init__(
        self, rack: Rack, tiles: TileSet, lexicon: Searcher, matcher: Callable[[], Matcher]
    ) -> None:
        self._tiles, self._codec, self._matcher = tiles, lexicon._codec, matcher
        self._values, self._names = lexicon._tile_values, (BLANK, *self._codec.alphabet)
        self.pieces: list[str] = []
        self.real = b""
        self.classes: list[bytes] = []
        self.blanks = 0
        try:
            self._add_tiles(rack)
        except RackError:
            if not isinstance(rack, str | list | tuple):  # anything else may be used up
                raise
            for part in _parts(rack):
                self._add_part(part)

    def tile(self, number: int) -> str:
        return self._names[number]

    def _add_tiles(self, tiles: Rack) -> None:
        numbers = self._codec.rack_numbers(tiles)
        self.pieces += map(self._names.__getitem__, numbers)
        self.real += numbers.replace(b"\0", b"")
        self.blanks += numbers.count(0)

    def _add_part(self, part: str | list[str]) -> None:
        try:
            self._add_tiles(part)
        except RackError:
            if not (isinstance(part, str) and _is_bracket(part)):
                raise
            self._add_class(part)
        if len(self.pieces) > _MAX_TILES:
            raise RackError(f"a rack may hold at most {_MAX_TILES} tiles")

    def _add_class(self, text: str) -> None:
        if len(self.classes) == MOST_CLASSES - 1:  # a bingo's board tile makes one more
            raise RackError(f"a rack may hold at most {MOST_CLASSES - 1} classes")
        try:
            self.classes.append(self._matcher().class_tiles(text))
        except PatternError as error:
            cause = str(error).partition(f"{quoted(text)}: ")[2] or error
            raise RackError(f"in the rack's class {quoted(text)}: {cause}") from None
        self.pieces.append(self._tiles.normalize(" ".join(text.split())))

    def text(self) -> str:
        """The rack in a form that reads back the same."""
        written, start = [], 0
        for place, piece in enumerate(self.pieces):
            if _is_bracket(piece):
                written += [self._tiles.join(self.pieces[start:place]), piece]
                start = place + 1
        return "".join([*written, self._tiles.join(self.pieces[start:])])

    def widened(self) -> list[str]:
        """With a blank for each class: a plain rack that makes all that this one can."""
        return [*map(self.tile, self.real), *BLANK * (len(self.pieces) - len(self.real))]

    def hand(self, *, given: bytes = b"", one_of: bytes = b"", free: int = 0) -> Hand:
        """The rack as it is played, with more real tiles, one more class, and more blanks."""
        classes = [*self.classes, one_of] if one_of else self.classes
        return Hand(self._codec, self._values, self.real + given, classes, self.blanks + free)


def _is_bracket(text: str) -> bool:
    return text[:1] == "[" and text.find("]") == len(text) - 1


def _parts(rack: str | Iterable[str]) -> Iterator[str | list[str]]:
    """Cut a rack into brackets, and runs of tiles between them."""
    if not isinstance(rack, str):
        for tile in rack:
            yield tile if isinstance(tile, str) and _is_bracket(tile) else [tile]
        return
    start = 0
    while 0 <= (opening := rack.find("[", start)) < (closing := rack.find("]", max(opening, 0))):
        yield rack[start:opening]
        yield rack[opening : closing + 1]
        start = closing + 1
    yield rack[start:]
