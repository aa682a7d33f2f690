"""Turns a text and the options of `Lexicon.phrases` into a phrase search."""

from __future__ import annotations

import re
from unicodedata import category

from dawg_solver._core.base.codec import Codec, quoted
from dawg_solver._core.base.options import count_option
from dawg_solver._core.phrases.phrases import PackedWords, PhraseIterator
from dawg_solver.errors import RackError, WordError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from dawg_solver._core.search.searcher import Lexicon
    from dawg_solver.tiles import TileSet

_MAX_TILES = 255
_MAX_CHARACTERS = 8000  # normalizing a long run of accents is slow
_TOO_LONG = f"a text may hold at most {_MAX_TILES} tiles; shorten it"
_EMOJI_STYLES = "\ufe0e\ufe0f"  # unseen, after a symbol


def phrases(
    lexicon: Lexicon,
    tiles: TileSet,
    text: str,
    words_of: Callable[[list[str]], list[str]],
    max_words: int | None,
    include: str | Iterable[str],
    exclude: str | Iterable[str],
) -> Iterator[tuple[str, ...]]:
    """See `Lexicon.phrases`. `words_of` gives the words of some tiles that a phrase may use.

    Not a generator, so that bad input is refused at the call.
    """
    numbers = lexicon.codec.word_numbers
    letters = _letters(tiles, lexicon.codec, text)
    given = tuple(_set_aside(lexicon.codec, word, letters) for word in _listed(include))
    free = count_option("max_words", max_words, _MAX_TILES, _MAX_TILES) - len(given)
    unwanted = {
        lexicon[lexicon.index(word)] for word in _listed(exclude) if lexicon.rank_of(word) >= 0
    }
    words = [word for word in words_of(letters) if word not in unwanted]
    found: Iterator[tuple[str, ...]]
    found = PhraseIterator(
        PackedWords(lexicon.codec, lexicon.codec.rack_numbers(letters), words), free
    )
    if not given:
        return found

    def complete(phrase: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(phrase + given, key=lambda word: (-len(numbers(word)), numbers(word))))

    return map(complete, [()] if free >= 0 and not letters else found)


def _listed(words: str | Iterable[str]) -> Iterable[str]:
    return words.replace(",", " ").split() if isinstance(words, str) else words


def _set_aside(codec: Codec, word: str, letters: list[str]) -> str:
    """Take a word's tiles out of `letters`, and return it as the tiles write it."""
    spelled = [codec.alphabet[number - 1] for number in codec.word_numbers(word)]
    if not spelled:
        raise WordError("a word to include is empty; leave it out", word, "empty")
    for tile in spelled:
        if tile not in letters:
            message = f"the text has no {tile} left for {quoted(word)}; include another word"
            raise WordError(message, word, "no such tile")
        letters.remove(tile)
    return "".join(spelled)


def _letters(tiles: TileSet, codec: Codec, text: str) -> list[str]:
    """The tiles of a text. Spaces and punctuation only separate them."""
    if not isinstance(text, str):
        raise TypeError(f"expected text, not {type(text).__name__}")
    if len(text) > _MAX_CHARACTERS:
        raise RackError(_TOO_LONG)
    pieces = map(codec.normalize, _pieces(tiles, text))
    letters = [tile for piece in pieces for tile in _split(tiles, piece)]
    if len(letters) > _MAX_TILES:
        raise RackError(_TOO_LONG)
    return letters


def _pieces(tiles: TileSet, text: str) -> list[str]:
    """Cut a text at spaces, punctuation and symbols, except inside a tile such as L·L."""
    text = tiles.normalize(text)
    signs = re.escape("".join(filter(_is_sign, set(text))))
    whole = [tile for tile in tiles.alphabet if not tile.isalpha()]
    choices = [*map(re.escape, sorted(whole, key=len, reverse=True)), rf"[^\s{signs}]"]
    return re.findall(f"(?:{'|'.join(choices)})+", text)


def _is_sign(character: str) -> bool:
    kind = category(character)
    return kind[0] in "PS" or kind == "Cf" or character in _EMOJI_STYLES


def _split(tiles: TileSet, piece: str) -> tuple[str, ...]:
    try:
        return tiles.split(piece)
    except RackError:  # whose advice on blanks does not hold here
        characters = "".join(tiles.alphabet)
        stranger = next((c for c in piece if c not in characters), None)
        if stranger is None and len(piece) > _MAX_TILES:
            raise RackError(_TOO_LONG) from None
        cause = f"the {tiles.name} tiles cannot spell {quoted(stranger or piece)}"
        raise RackError(f"{cause}; change the text") from None
