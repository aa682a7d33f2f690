"""The one place where text becomes tile numbers, and turns back.

Most characters mean one tile whatever stands beside them, and are looked up in a table that fills
as they are met. Other text goes through the tile set's `normalize`, and splits longest tile first.
"""

cimport cython
from cpython.unicode cimport (
    PyUnicode_1BYTE_DATA,
    PyUnicode_DATA,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_New,
    PyUnicode_WRITE,
)
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from .limits cimport MAX_RACK, MAX_TILES, MAX_WORD

from ...errors import RackError, WordError

cdef enum:
    # More characters than this cannot normalize to one tile. Normalizing takes quadratic time on
    # long runs of accents, so longer text is refused unread.
    RAW_CHARACTERS = 8 * MAX_TILE_CHARACTERS

BLANKS = "?._"


def joins_leftward(str character):
    """Whether Unicode normalization may merge this character into the one before it."""
    if character < "\u0300":
        return False
    from unicodedata import category
    return category(character)[0] == "M" or "\u1100" <= character <= "\u11ff"  # or Hangul jamo


def quoted(text):
    """Text for a message: in quotes, and cut if it is long."""
    return repr(text if len(text) <= 70 else text[:60] + "...")


@cython.final
cdef class Codec:
    """Spells text in the tiles of one alphabet."""

    def __cinit__(self, tuple alphabet not None, normalize, name):
        cdef str tile
        cdef int number, i
        if len(alphabet) > MAX_TILES:
            raise ValueError("too many tiles")
        self.alphabet, self.normalize, self.name = alphabet, normalize, name
        self.numbers = {}
        for number, tile in enumerate(alphabet, 1):
            if not 1 <= len(tile) <= MAX_TILE_CHARACTERS:
                raise ValueError("a tile is empty or too wide")
            self.numbers[tile] = number
            self.widths[number] = len(tile)
            for i in range(len(tile)):
                self.characters[number][i] = ord(tile[i])
            self._ascii[number] = ord(tile) if len(tile) == 1 and tile.isascii() else 0x80
        for tile in sorted(alphabet, key=len):
            number, i = self.numbers[tile], ord(tile[0]) & (CHAINS - 1)
            self._next[number], self._chains[i] = self._chains[i], number

    cdef int learn(self, uint32_t character) except -1:
        cdef int meaning = DEPENDS, widest
        text = chr(character)
        normal = self.normalize(text)
        if len(normal) == 1 and not (joins_leftward(text) or joins_leftward(normal)):
            self.normal[character] = ord(normal) if ord(normal) <= 0xFFFF else 0
            widest = self._chains[ord(normal) & (CHAINS - 1)]
            while widest and self.characters[widest][0] != ord(normal):
                widest = self._next[widest]
            if self.widths[widest] == 1:
                meaning = widest
        self.quick[character] = meaning
        return meaning

    cdef int tile_at(self, int kind, const void* data, Py_ssize_t at, Py_ssize_t size) noexcept:
        """The widest tile that stands at this place in normalized text, or 0."""
        cdef int i, tile = self._chains[read_character(kind, data, at) & (CHAINS - 1)]
        while tile:
            for i in range(self.widths[tile]):
                if at + i == size:
                    break
                if read_character(kind, data, at + i) != self.characters[tile][i]:
                    break
            else:
                return tile
            tile = self._next[tile]
        return 0

    cdef int split(
        self, int kind, const void* data, Py_ssize_t size, uint8_t* tiles, int room
    ) noexcept:
        """Like `encode`, for the characters of normalized text."""
        cdef Py_ssize_t at = 0
        cdef int tile, length = 0
        while at < size:
            tile = self.tile_at(kind, data, at, size)
            if tile == 0 or length == room:
                return TOO_LONG if tile else UNSPELLABLE
            tiles[length] = tile
            length += 1
            at += self.widths[tile]
        return length

    cdef int _encode_in_context(self, str text, uint8_t* tiles, int room) except -1:
        """Like `encode`, for text in which some character's meaning depends on its neighbours."""
        cdef uint16_t[MAX_RACK] normal
        cdef Py_ssize_t i, size = len(text)
        cdef uint32_t character
        if size > room * RAW_CHARACTERS:
            return TOO_LONG
        if size <= MAX_RACK:
            for i in range(size):
                character = read_character(PyUnicode_KIND(text), PyUnicode_DATA(text), i)
                _meaning(self, character)
                if character >= QUICK_CHARACTERS or not self.normal[character]:
                    break
                normal[i] = self.normal[character]
            else:
                return self.split(sizeof(uint16_t), normal, size, tiles, room)
        text = as_text(self.normalize(text))
        return self.split(PyUnicode_KIND(text), PyUnicode_DATA(text), len(text), tiles, room)

    cdef str unspellable_rest(self, str text):
        """The normalized text from where no tile fits, for a message."""
        cdef str normal = as_text(self.normalize(text))
        cdef Py_ssize_t at = 0
        cdef int tile = 1
        while tile and at < len(normal):
            tile = self.tile_at(PyUnicode_KIND(normal), PyUnicode_DATA(normal), at, len(normal))
            at += self.widths[tile]
        return normal[at:]

    cdef int encode(self, str text, uint8_t* tiles, int room) except -1:
        """Write a word's tiles, and return how many, or UNSPELLABLE, or TOO_LONG for `room`."""
        cdef Py_ssize_t i, size = PyUnicode_GET_LENGTH(text)
        cdef int meaning, kind = PyUnicode_KIND(text)
        cdef void* data = PyUnicode_DATA(text)
        if size <= room:
            for i in range(size):
                meaning = _meaning(self, read_character(kind, data, i))
                if meaning == DEPENDS:
                    break
                tiles[i] = meaning
            else:
                return size
        return self._encode_in_context(text, tiles, room)

    cdef int encode_rack(self, object rack, Rack* out) except -1:
        cdef Py_ssize_t i, size, real = 0
        cdef const uint8_t* characters
        cdef uint8_t character
        if type(rack) is not str or PyUnicode_KIND(rack) != 1 or len(<str>rack) > MAX_RACK:
            return _encode_any_rack(self, rack, out)
        size, characters = PyUnicode_GET_LENGTH(rack), <const uint8_t*>PyUnicode_DATA(rack)
        for i in range(size):
            character = characters[i]
            out.tiles[real] = <uint8_t>self.quick[character]
            if out.tiles[real]:
                real += 1
            elif character not in b"?._":
                return _encode_any_rack(self, rack, out)
        out.size, out.blanks = size, size - real
        return 0

    cdef str decode(self, const uint8_t* tiles, int length):
        cdef str text = PyUnicode_New(length, 127)
        cdef uint8_t* characters = <uint8_t*>PyUnicode_1BYTE_DATA(text)
        cdef uint8_t seen = 0, character
        cdef int i
        for i in range(length):
            character = characters[i] = self._ascii[tiles[i]]
            seen |= character
        return text if seen < 0x80 else self._decode_wide(tiles, length)

    cdef str _decode_wide(self, const uint8_t* tiles, int length):
        cdef int i, j, kind, size = 0
        cdef uint32_t highest = 0
        cdef void* data
        for i in range(length):
            size += self.widths[tiles[i]]
            for j in range(self.widths[tiles[i]]):
                highest = max(highest, self.characters[tiles[i]][j])
        cdef str text = PyUnicode_New(size, highest)
        kind, data, size = PyUnicode_KIND(text), PyUnicode_DATA(text), 0
        for i in range(length):
            for j in range(self.widths[tiles[i]]):
                PyUnicode_WRITE(kind, data, size, self.characters[tiles[i]][j])
                size += 1
        return text

    def word_numbers(self, word):
        """A word's tile numbers, which also sort it. Raises WordError if it has none."""
        cdef uint8_t[MAX_WORD] tiles
        cdef int length = self.encode(as_text(word), tiles, MAX_WORD)
        if length >= 0:
            return (<char*>tiles)[:length]
        if length == TOO_LONG:
            message = f"{quoted(word)} is longer than the limit of {MAX_WORD} tiles"
            raise WordError(message, word, "too long")
        rest = self.unspellable_rest(as_text(word))
        for character in rest:
            if not (character.isalpha() or joins_leftward(character) or _has(self, character)):
                message = f"{quoted(word)} holds {character!r}, which is not a letter"
                raise WordError(message, word, "not letters")
        message = f"{quoted(word)} needs {rest[:1]!r}, which the {self.name} tiles lack"
        raise WordError(message, word, "no such tile")

    def join(self, bytes numbers not None):
        """Text that reads back as this rack. It has spaces only where they are needed."""
        cdef list tiles = [self.alphabet[number - 1] if number else "?" for number in numbers]
        cdef str text = ""
        if _reads_as(self, "".join(tiles), numbers):
            return "".join(tiles)
        for start in reversed(range(len(tiles))):
            gap = "" if _reads_as(self, tiles[start] + text, numbers[start:]) else " "
            text = tiles[start] + gap + text
        return text

    def rack_numbers(self, rack):
        """A rack's tile numbers in the order given, with 0 for a blank. Raises RackError."""
        cdef bytearray numbers = bytearray()
        if isinstance(rack, (bytes, bytearray)) or not hasattr(rack, "__iter__"):
            raise TypeError(f"a rack is text or a sequence of tiles, not {type(rack).__name__}")
        for piece, whole in _pieces(rack) if isinstance(rack, str) else _whole_tiles(rack):
            numbers += _piece_numbers(self, piece, whole)
            if len(numbers) > MAX_RACK:
                raise _oversized()
        return bytes(numbers)


cdef inline int _meaning(Codec codec, uint32_t character) except -1:
    if character >= QUICK_CHARACTERS:
        return DEPENDS
    return codec.quick[character] or codec.learn(character)


cdef int _encode_any_rack(Codec codec, rack, Rack* out) except -1:
    cdef Py_ssize_t i
    cdef int meaning, real = 0
    cdef uint32_t character
    cdef uint8_t tile
    if isinstance(rack, str) and PyUnicode_GET_LENGTH(rack) <= MAX_RACK:
        out.size = PyUnicode_GET_LENGTH(rack)
        for i in range(out.size):
            character = read_character(PyUnicode_KIND(rack), PyUnicode_DATA(rack), i)
            if character == ord("?") or character == ord(".") or character == ord("_"):
                continue
            meaning = _meaning(codec, character)
            if meaning == DEPENDS:
                break
            out.tiles[real] = meaning
            real += 1
        else:
            out.blanks = out.size - real
            return 0
    if _read_runs(codec, rack, out) if isinstance(rack, str) else _read_tiles(codec, rack, out):
        return 0
    cdef bytes tiles = codec.rack_numbers(rack)
    real = 0
    for tile in tiles:
        out.tiles[real] = tile
        real += tile != 0
    out.size, out.blanks = len(tiles), len(tiles) - real
    return 0


cdef bint _reads_as(Codec codec, str text, bytes numbers) except -1:
    try:
        return codec.rack_numbers(text) == numbers
    except RackError:
        return False


# These two read the usual racks without making an object, and say whether they could. They leave
# the others, and every error, to `rack_numbers`.

cdef bint _read_runs(Codec codec, rack, Rack* out) except -1:
    """Letters, between blanks and separators."""
    cdef uint16_t[MAX_RACK] run
    cdef Py_ssize_t i, size = PyUnicode_GET_LENGTH(rack)
    cdef int count, length = 0, real = 0, kind = PyUnicode_KIND(rack)
    cdef Py_UCS4 character
    if size > MAX_RACK:
        return False
    out.blanks = 0
    for i in range(size + 1):
        character = read_character(kind, PyUnicode_DATA(rack), i) if i < size else ord(" ")
        if character in "?._, \t\r\n":
            count = codec.split(sizeof(uint16_t), run, length, out.tiles + real, length)
            if count < 0:
                return False
            real, length = real + count, 0
            out.blanks += character in "?._"
            continue
        _meaning(codec, character)
        if <uint32_t>character >= QUICK_CHARACTERS or not character.isalpha():
            return False
        run[length] = codec.normal[<uint32_t>character]
        if not run[length]:
            return False
        length += 1
    out.size = real + out.blanks
    return True


cdef bint _read_tiles(Codec codec, rack, Rack* out) except -1:
    """A list or tuple of blanks, and of tiles as the alphabet writes them."""
    cdef int real = 0
    if type(rack) is not tuple and type(rack) is not list or len(rack) > MAX_RACK:
        return False
    out.size = 0
    for tile in tuple(rack):
        if type(tile) is not str:
            return False
        number = codec.numbers.get(tile)
        if number is not None:
            out.tiles[real] = number
            real += 1
        elif tile != "?":
            return False
        out.size += 1
    out.blanks = out.size - real
    return True


cdef bint _has(Codec codec, str character):
    return character in "".join(codec.alphabet)


cdef _oversized():
    return RackError(f"a rack may hold at most {MAX_RACK} tiles")


cdef list _whole_tiles(rack):
    cdef list pieces = []
    if hasattr(rack, "keys"):  # going through its keys would drop the repeats
        raise TypeError("a rack is not a mapping; for a Counter, pass its elements()")
    for tile in rack:
        pieces.append((as_text(tile), True))
        if len(pieces) > MAX_RACK:
            raise _oversized()
    return pieces


cdef list _pieces(str rack):
    """Cut a rack at separators, blanks and brackets: (text, whether it must be one tile)."""
    cdef list pieces = []
    cdef Py_ssize_t at = 0, start = 0, close
    if len(rack) > MAX_RACK * RAW_CHARACTERS:
        raise _oversized()
    while at < len(rack):
        character = rack[at:at + 1]
        if character.isspace() or character in ",[" or character in BLANKS:
            if start < at:
                pieces.append((rack[start:at], False))
            if character == "[":
                close = rack.find("]", at)
                if close < 0:
                    raise RackError(f"the '[' in the rack {quoted(rack)} is never closed")
                pieces.append((rack[at + 1:close], True))
                at = close
            elif character in BLANKS:
                pieces.append((character, True))
            start = at + 1
        at += 1
    if start < at:
        pieces.append((rack[start:], False))
    return pieces


cdef str _pattern_sign(Codec codec, str piece, bint bracketed):
    """A sign that means something in a pattern, which must not be dropped as mere punctuation."""
    for character in piece:
        is_sign = character in "*@#]" or bracketed and (character in "?._-," or character.isspace())
        if is_sign and not _has(codec, character):
            return character
    return None


cdef bytes _piece_numbers(Codec codec, str piece, bint whole):
    cdef uint8_t[MAX_RACK] tiles
    cdef int length
    if len(piece) == 1 and piece in BLANKS:
        return b"\0"
    length = codec.encode(piece, tiles, MAX_RACK)
    if length == TOO_LONG:
        raise _oversized()
    sign = _pattern_sign(codec, piece, whole) if length >= 0 else None
    if length >= 0 and sign is None and (length == 1 or not whole):
        return (<char*>tiles)[:length]
    if not whole:
        piece = sign or codec.unspellable_rest(piece)[:1]
    raise RackError(
        f"{quoted(piece)} is not one of the {codec.name} tiles; write a blank as ?, . or _"
    )
