"""Spells and filters the entries of a list in bulk, and gathers their words and columns.

Most characters stand for the same letters whatever is beside them. What each stands for is asked of
`normalize` once, and kept in a table. Only an entry with some other character is normalized whole.
"""

cimport cython
from cpython.float cimport PyFloat_AS_DOUBLE
from cpython.unicode cimport (
    PyUnicode_DATA,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from libc.math cimport INFINITY, fabs, isfinite
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport strchr, strlen

from ..base.codec cimport (
    QUICK_CHARACTERS,
    TOO_LONG,
    UNSPELLABLE,
    Codec,
    as_text,
    known_tile,
    read_character,
)
from ..base.key_tiles cimport KEY_ROOM, encode_key
from ..base.pace cimport OBJECTS_BETWEEN_PAUSES, breathe
from ..graph.builder cimport WordBuffer
from ..graph.graph cimport MAX_WORD

from ...errors import DawgSolverError
from ..base.codec import joins_leftward, quoted

include "columns.pxi"
include "rows.pxi"


cdef extern from "Python.h":
    bint is_ascii "PyUnicode_IS_ASCII"(object text)

cdef enum:
    LONGEST_ENTRY = 1000  # characters
    EXPANSION = 3  # the most characters that the table holds for one
    # What a character is, above its tile in `Entries._table`, and so what an entry holds.
    KNOWN = 1 << 8
    CAPITAL = 1 << 9
    DOTLESS = 1 << 10
    JOINER = 1 << 11  # may stand between the letters of a clean entry
    ODD = 1 << 12  # no part of a clean entry
    CONTEXT = 1 << 13  # its meaning depends on its neighbours

cdef enum Verdict:
    TAKEN
    CAPITALIZED
    NO_WEIGHT
    LOW_WEIGHT
    EXCLUDED
    SHORT
    LONG
    NOT_LETTERS
    NO_SUCH_TILE
    UNSETTLED  # left to the caller

cdef tuple REASONS = (
    "", "capitalized", "no weight", "low weight", "excluded", "too short", "too long",
    "not letters", "no such tile", None,
)
MAX_SPELLING = LONGEST_ENTRY


@cython.final
cdef class Entries:
    """The core of a ContentsBuilder, which describes the options.

    `filing` turns an entry into its word, where the codec's own rules are not all. `joins` says
    that it drops punctuation and spaces, and `widens` that new letters will become tiles. Without a
    codec each entry is a key, just as it stands, and its length is in characters.
    """

    cdef readonly WordBuffer words
    cdef readonly Py_ssize_t added, weighted, dotless  # entries taken, and those of them with such
    cdef Claims _claims
    cdef Codec _codec
    cdef object _filing, _excluded
    cdef bint _joins, _widens, _keep_spelling, _keep_weights, _has_min_weight, _excludes
    cdef int _min_length, _max_length, _unwanted, _source
    cdef double _min_weight
    cdef Standing _standing
    cdef uint16_t _table[QUICK_CHARACTERS]
    cdef uint16_t _letters[QUICK_CHARACTERS][EXPANSION + 1]  # of each character, then a 0
    cdef uint16_t _normal[4 * MAX_WORD + EXPANSION]  # of the last entry
    cdef int _holds  # what its characters were

    def __cinit__(
        self,
        Codec codec,
        filing,
        *,
        bint joins,
        bint widens,
        bint keep_spelling,
        bint keep_weights,
        bint skip_capitalized,
        int min_length,
        int max_length,
        min_weight,
        excluded,
    ):
        self._codec, self._filing = codec, filing
        self.clear()
        self._joins, self._widens, self._keep_spelling = joins, widens, keep_spelling
        self._keep_weights, self._unwanted = keep_weights, CAPITAL if skip_capitalized else 0
        self._min_length, self._max_length = max(min_length, 1), max_length
        self._has_min_weight, self._min_weight = min_weight is not None, min_weight or 0
        self._excluded, self._excludes = excluded, bool(excluded)

    def widen(self, Codec codec not None):
        """Go on with a codec that has more tiles after the same ones."""
        cdef int character
        self._codec = codec
        for character in range(QUICK_CHARACTERS):
            if not <uint8_t>self._table[character]:
                self._table[character] = 0

    def next_list(self, bint notes_yield=False):
        self._source += 1
        self._standing = YIELDING if notes_yield else ENTRY

    def normalize(self, entry):
        """The word that an entry stands for."""
        return self._word(as_text(entry), self._encode(as_text(entry), self.words.next_word()))

    def add_batch(self, list entries not None, list notes, list weights, attend, bint strict):
        """See `ContentsBuilder.add_batch`. If `strict`, all that cannot be spelled is attended."""
        cdef dict skipped = {}
        cdef Py_ssize_t place = -1
        cdef Verdict verdict
        cdef str entry
        cdef bint bare = notes is None and weights is None and self._codec is not None
        bare &= not (self._keep_spelling or self._excludes or self._has_min_weight)
        while (place := place + 1) < len(entries):
            if bare and (place := self._take_bare(entries, place)) >= len(entries):
                break
            breathe(place)
            with cython.boundscheck(True):
                note = None if notes is None else notes[place]
                weight = None if weights is None else weights[place]
            entry = as_text(entries[place])
            verdict = self._take(entry, note, weight, entry if self._keep_spelling else None, ODD)
            if verdict == TAKEN:
                continue
            if verdict == UNSETTLED or strict and verdict >= NOT_LETTERS:
                attend(place)
            elif (places := skipped.get(REASONS[<int>verdict])) is None:
                skipped[REASONS[<int>verdict]] = [place]
            else:
                (<list>places).append(place)
        return skipped

    def add(self, entry, note, weight, spelling):
        """Return "" or the reason to skip any entry, or None if the tiles cannot spell it."""
        cdef str kept = None if spelling is None else as_text(spelling)
        cdef Verdict verdict = self._take(as_text(entry), note, weight, kept, 0)
        return None if verdict >= NOT_LETTERS else REASONS[<int>verdict]

    def add_default(self, entry, note, weight):
        """Take what holds for a word only if some entry gives the word, and says nothing else."""
        cdef Claim claim = Claim(-INFINITY, 0, 0, 0, -1, DEFAULT)
        cdef int length
        self._weigh(&claim, weight, entry)
        claim.note = self._keep_note(note, entry)
        if (length := self._encode(as_text(entry), self.words.next_word())) > 0:
            self._claims.commit(length, &claim)

    def add_rows(self, Rows rows not None, bytes wanted, bint refile, attend):
        """Add a lexicon's words, or those marked in `wanted`, and return how many were lost.

        With `refile` each spelling is filed afresh. What the tiles cannot spell is passed to
        `attend(text, note, weight, is_spelling)`, or is left out if that is None.
        """
        cdef Claim claim = Claim(-INFINITY, 0, 0, 0, self._source, self._standing)
        cdef Py_ssize_t before, lost = 0
        cdef int length
        while rows.advance():
            with cython.boundscheck(True):
                if wanted is not None and not wanted[rows.rank]:
                    continue
            before, claim.weight = self.added, rows.weight
            claim.note = self._keep_stored(rows.note)
            if rows.spellings[0] and (refile or strchr(rows.spellings, c"\t")):
                for spelling, claim.weight in rows.spelled():
                    claim.spellings = self._keep(spelling)
                    if refile:
                        length = self._encode(spelling, self.words.next_word())
                    else:
                        length = rows.encode(self._codec, self.words.next_word())
                    if not self._commit(length, &claim):
                        _hand_over(attend, spelling, rows, claim.weight, True)
            else:
                claim.spellings = self._keep_stored(rows.spellings)
                if not self._commit(rows.encode(self._codec, self.words.next_word()), &claim):
                    _hand_over(attend, rows.text(), rows, claim.weight, False)
            lost += self.added == before
        return lost

    def pack_columns(self):
        """The sections of the columns that hold something, by tag."""
        return self._claims.pack()

    def clear(self):
        """Give back the memory of the words and columns."""
        self.words = WordBuffer(KEY_ROOM if self._codec is None else MAX_WORD)
        self._claims = Claims(self.words)

    cdef Py_ssize_t _take_bare(self, list entries, Py_ssize_t start) except -1:
        """A short cut for `_take`, while entries are just words. Returns the first other place."""
        cdef Py_ssize_t place = start
        cdef Py_ssize_t end = min(len(entries), start | OBJECTS_BETWEEN_PAUSES - 1)
        cdef WordBuffer words = self.words
        cdef int length
        if self._claims.has_any():
            return start
        while place < end and type(entry := entries[place]) is str:
            length = self._encode_quickly(entry, words.next_word())
            if not self._min_length <= length <= self._max_length:
                break
            if self._holds & (self._unwanted | DOTLESS):
                break
            words.commit(length)
            place += 1
            end = min(end, len(entries))
        self.added += place - start
        return place

    cdef inline Verdict _take(
        self, str entry, note, weight, str spelling, int unclean
    ) except? UNSETTLED:
        cdef Claim claim = Claim(-INFINITY, 0, 0, 0, self._source, self._standing)
        cdef int length, size
        if weight is not None:
            self._weigh(&claim, weight, entry)
        length = self._encode(entry, self.words.next_word())
        if self._holds & unclean or not len(entry):
            return UNSETTLED
        if self._holds & self._unwanted:
            return CAPITALIZED
        if self._has_min_weight and (weight is None or claim.weight < self._min_weight):
            return NO_WEIGHT if weight is None else LOW_WEIGHT
        if length == UNSPELLABLE and self._holds & JOINER and not self._joins:
            return NOT_LETTERS
        if self._excludes and length != TOO_LONG and self._word(entry, length) in self._excluded:
            return EXCLUDED
        if length <= 0:
            return NO_SUCH_TILE if length == UNSPELLABLE and not self._widens else UNSETTLED
        size = len(entry) if self._codec is None else length
        if not self._min_length <= size <= self._max_length:
            return SHORT if size < self._min_length else LONG
        if not self._keep_weights:
            claim.weight = -INFINITY
        if note is not None:
            claim.note = self._keep_note(note, entry)
        if spelling is not None:
            claim.spellings = self._keep(spelling if unclean else " ".join(spelling.split()))
        self.dotless += self._holds & DOTLESS != 0
        self._commit(length, &claim)
        return TAKEN

    cdef inline int _commit(self, int length, const Claim* claim) except -1:
        """Add the word just encoded, and say whether there was one."""
        if length <= 0:
            return False
        self._claims.commit(length, claim)
        self.added += 1
        self.weighted += claim.weight > -INFINITY
        return True

    cdef str _word(self, str entry, int length):
        """The word of the entry just encoded."""
        if length > 0 and self._codec is not None:
            return self._codec.decode(self.words.next_word(), length)
        return self._normalize(entry)

    cdef str _normalize(self, str entry):
        if self._codec is None:
            return entry
        return as_text((self._filing or self._codec.normalize)(entry))

    cdef inline int _encode(self, str entry, uint8_t* tiles) except -1:
        """Like `Codec.encode` of the entry's word. Also sets `_holds`."""
        if self._codec is None:
            return self._encode_key(entry, tiles)
        cdef int length = self._encode_quickly(entry, tiles)
        return length or self._encode_slowly(entry, tiles)

    cdef int _encode_key(self, str entry, uint8_t* tiles) except -1:
        """A clean key has no padding, tab or damage, nor the start of a comment or a guard."""
        cdef int length = encode_key(entry, tiles)
        cdef Py_UCS4 character
        self._holds = CAPITAL if self._unwanted and entry != entry.lower() else 0
        if length <= 0 or entry[0] in "#'" or entry[0].isspace() or entry[len(entry) - 1].isspace():
            self._holds |= ODD
        for character in entry:
            if character == "\t" or character == "\ufffd":
                self._holds |= ODD
        return length

    cdef inline int _encode_quickly(self, entry, uint8_t* tiles) noexcept:
        """Like `_encode` if each character is known to be one tile, and otherwise 0."""
        cdef Py_ssize_t i, size = PyUnicode_GET_LENGTH(entry)
        cdef int meaning, holds = 0, kind = PyUnicode_KIND(entry)
        cdef const uint16_t* table = self._table
        cdef void* data = PyUnicode_DATA(entry)
        cdef uint32_t character
        if size > MAX_WORD:
            return 0
        for i in range(size):
            character = read_character(kind, data, i)
            meaning = table[character] if character < QUICK_CHARACTERS else 0
            if not <uint8_t>meaning:
                return 0
            tiles[i] = <uint8_t>meaning
            holds |= meaning
        self._holds = holds
        return size

    cdef int _encode_slowly(self, str entry, uint8_t* tiles) except -1:
        cdef int size = 0, holds = 0, meaning = JOINER, before
        cdef const uint16_t* letter
        cdef uint32_t character
        cdef Py_ssize_t i
        if len(entry) > LONGEST_ENTRY:
            self._holds = ODD
            return TOO_LONG
        for i in range(len(entry)):
            character = read_character(PyUnicode_KIND(entry), PyUnicode_DATA(entry), i)
            before, meaning = meaning, self._table[character] if character < QUICK_CHARACTERS else 0
            meaning = meaning or self._learn(character)
            holds |= meaning | (ODD if meaning & before & JOINER else 0)
            holds |= CONTEXT if size > 4 * MAX_WORD else 0
            if not holds & CONTEXT:
                letter = self._letters[character]
                while letter[0]:
                    self._normal[size] = letter[0]
                    size, letter = size + 1, letter + 1
        self._holds = holds | (ODD if meaning & JOINER else 0)
        if not holds & CONTEXT:
            return self._codec.split(sizeof(uint16_t), self._normal, size, tiles, MAX_WORD)
        if self._filing is not None:
            entry = self._normalize(entry)
        return self._codec.encode(entry, tiles, MAX_WORD)

    cdef int _learn(self, uint32_t character) except -1:
        cdef str text = chr(character), letters
        cdef int i, meaning = KNOWN | (CAPITAL if text != text.lower() else 0)
        cdef uint8_t[1] tile
        if text in "'’-." or text == " " and self._joins:
            meaning |= JOINER
        elif joins_leftward(text):
            meaning |= CONTEXT
        elif not text.isalpha():
            meaning |= ODD
        if character >= QUICK_CHARACTERS:
            return meaning | CONTEXT
        letters = self._normalize(text)
        if len(letters) > EXPANSION or not text.isalpha() and text in "".join(self._codec.alphabet):
            meaning |= CONTEXT
        for i in range(EXPANSION + 1):
            self._letters[character][i] = ord(letters[i]) if i < len(letters) else 0
        for text in letters:
            meaning |= CONTEXT if joins_leftward(text) or not "\0" < text <= "\uffff" else 0
        if not meaning & (JOINER | ODD | CONTEXT) and len(letters) == 1:
            self._codec.encode(letters, tile, 1)
            meaning |= known_tile(self._codec, ord(letters))
        self._table[character] = meaning | (DOTLESS if character == 0x131 else 0)
        return self._table[character]

    cdef inline int _weigh(self, Claim* claim, weight, entry) except -1:
        if type(weight) is float:
            claim.weight = PyFloat_AS_DOUBLE(weight)
        elif weight is None:
            return 0
        elif type(weight) is int or _is_number(weight):
            try:
                claim.weight = weight
            except (OverflowError, ValueError):
                claim.weight = INFINITY
        else:
            word = quoted(self._normalize(entry))
            raise TypeError(f"the weight of {word} must be a number, not {weight!r:.40}")
        if not isfinite(claim.weight):
            word = quoted(self._normalize(entry))
            message = f"the weight of {word} must be a finite number, not {claim.weight}"
            raise DawgSolverError(message)
        if claim.weight == 0:
            claim.weight = 0  # and not -0
        elif fabs(claim.weight) >= 2.0 ** 53:
            claim.excess = int(weight) - int(<object>claim.weight)
        return 0

    cdef uint32_t _keep_note(self, note, entry) except? 0:
        if isinstance(note, str):
            return self._keep(as_text(note))
        if note is not None:
            word = quoted(self._normalize(entry))
            raise TypeError(f"the note of {word} must be text, not {type(note).__name__}")
        return 0

    cdef uint32_t _keep(self, str text) except? 0:
        if is_ascii(text):
            return self._claims.keep(<const char*>PyUnicode_DATA(text), len(text))
        cdef bytes encoded = _utf8(text)
        return self._claims.keep(encoded, len(encoded))

    cdef inline uint32_t _keep_stored(self, const char* text) except? 0:
        return self._claims.keep(text, strlen(text)) if text[0] else 0


cdef inline bytes _utf8(str text):
    try:
        return text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-8", "replace")


cdef bint _is_number(weight) except -1:
    return hasattr(type(weight), "__float__") and not isinstance(weight, (bool, str, bytes))


cdef int _hand_over(attend, str text, Rows rows, double weight, bint is_spelling) except -1:
    if attend is not None:
        attend(text, rows.note.decode("utf-8"), weight if weight > -INFINITY else None, is_spelling)
    return 0
