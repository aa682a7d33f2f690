"""Finds the words of a lexicon or a key set in a text, and cuts a text into its likeliest words."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport (
    PyUnicode_DATA, PyUnicode_GET_LENGTH, PyUnicode_KIND, PyUnicode_New, PyUnicode_WRITE,
)
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from ..base.codec cimport MAX_TILE_CHARACTERS, Codec, as_text, read_character
from ..base.key_tiles cimport encode_character
from ..base.limits cimport MAX_WORD
from ..base.pace cimport breathe
from ..base.platform cimport lowest_bit
from ..graph.found cimport items_of
from ..graph.graph cimport Arc, Columns, Graph, Weights, bit_width, child, ends_word, follow
from .keys cimport KeyGraph, Keys, key_child

include "../search/record.pxi"
include "reading.pxi"
include "hits.pxi"
include "costs.pxi"


cdef extern from "Python.h":
    str substring "PyUnicode_Substring"(object text, Py_ssize_t start, Py_ssize_t end)
    bint is_alphanumeric "Py_UNICODE_ISALNUM"(Py_UCS4 character) nogil
    bint is_ascii_alphanumeric "Py_ISALNUM"(Py_UCS4 character) nogil
    bint is_space "Py_UNICODE_ISSPACE"(Py_UCS4 character) nogil
    bint is_digit "Py_UNICODE_ISDIGIT"(Py_UCS4 character) nogil

cdef enum:
    STRETCH = 32768  # units, and also the hits that are handed over at once
    LONG_STRETCH = 4096  # is scanned without the GIL
    SHARED_BITS = 14  # the most for the table by which the matches of one call share their words
    REACH = 8192  # characters: no match is as long
    UNEXPLAINED = 1 << 30  # the cost of a character in no word, which no likelihood outweighs
    LONE_LETTER = 0xFFFF  # in place of a piece's length

cdef enum Kind:  # of a character
    LETTER, DIGIT, SPACE, SIGN, COMBINING

cdef dict _marks = {}

ctypedef struct Pass:  # over a text, a stretch at a time
    Scan scan
    Py_ssize_t origin, following, stop  # where this stretch and the next start, and no more do
    Py_ssize_t room  # for units
    bint whole_words


@cython.final
@cython.no_gc
cdef class Match(Record):
    """A word that was found at `text[start:end]`."""

    cdef readonly Py_ssize_t start, end
    cdef readonly str word

    _fields = __match_args__ = ("start", "end", "word")

    def __init__(self, Py_ssize_t start, Py_ssize_t end, str word not None):
        if self.word is not None:  # not __cinit__, whose arguments would slow every search
            raise AttributeError("a Match cannot be changed")
        self.start, self.end, self.word = start, end, word

    cdef tuple values(self):
        return self.start, self.end, self.word


publish(Match, "dawg_solver.Match")


@cython.final
cdef class Scanner:
    """Made by `of_lexicon` or `of_keys`."""

    cdef Graph _graph
    cdef Columns _stored
    cdef KeyGraph _steps
    cdef bytes _places  # which `_steps` points into
    cdef Reader _reader  # None for keys
    cdef int _longest  # units in a word
    cdef bint _spelled, _wide
    cdef Costs _costs  # made by the first `segment`
    cdef Py_ssize_t _the  # the rank of THE, if A and I are to pass for words as common, or -1

    def __init__(self):
        raise TypeError("make a Scanner with of_lexicon or of_keys")

    @staticmethod
    def of_lexicon(Graph graph not None, Columns stored not None, Codec codec not None):
        cdef Scanner self = Scanner.__new__(Scanner)
        cdef uint8_t[MAX_WORD] tiles
        cdef int length = codec.encode("THE", tiles, MAX_WORD)
        cdef const Arc* arc = follow(graph.arcs, &graph.root, tiles, max(length, 0))
        self._graph, self._stored, self._reader = graph, stored, Reader(codec)
        self._steps, self._wide = KeyGraph(graph.arcs, NULL), self._reader.wide_count
        self._longest = graph.longest * (MAX_TILE_CHARACTERS if self._wide else 1)
        self._spelled = "spellings" in stored.names
        is_english = arc != NULL and ends_word(arc) and graph.tile_count == 26
        self._the = graph.rank(tiles, length) if is_english else -1
        return self

    @staticmethod
    def of_keys(Keys keys not None):
        cdef Scanner self = Scanner.__new__(Scanner)
        self._graph, self._stored, self._places = keys.graph, keys.stored, keys.places
        self._steps, self._longest, self._the = keys.steps, keys.graph.longest, -1
        return self

    cdef int _start(
        self, Pass* p, str text, Py_ssize_t start, Py_ssize_t stop, bint ranked
    ) except -1:
        """Prepare for the words that start in a range. Afterwards `p.scan.hits` must be freed."""
        cdef Py_ssize_t starts = min(4 * (stop - start), <Py_ssize_t>STRETCH)
        cdef Py_ssize_t hits = starts + self._longest + 1
        p.room = starts + self._longest + LONGEST_CLUSTER
        p.following, p.stop, p.whole_words = start, stop, False
        p.scan.graph, p.scan.root, p.scan.next, p.scan.stop = self._steps, &self._graph.root, 0, 0
        p.scan.before = NULL
        if ranked or self._spelled or self._wide:
            p.scan.before = self._graph.words_before()
        p.scan.hits = <Hit*>malloc(hits * sizeof(Hit) + (p.room + LONGEST_CLUSTER) * sizeof(Unit))
        if p.scan.hits == NULL:
            raise MemoryError()
        p.scan.full, p.scan.units = p.scan.hits + starts, <Unit*>(p.scan.hits + hits)
        return 0

    cdef int _read(self, Pass* p, str text) except -1:
        """Take the next stretch. The units at its end only complete words, and are read again."""
        cdef Unit* units = p.scan.units
        cdef Py_ssize_t i, count, starts
        p.origin = p.following
        if self._reader is None:
            starts = count = read_exactly(text, &p.following, units, p.room)
        else:
            starts = count = self._reader.read(text, &p.following, units, p.room)
        units[count] = Unit(NO_KEY_TILE if self._reader is None else 0, 0, 0, 0)
        if p.following < len(text):
            starts = count - self._longest - 1
            while not units[starts].flags & OPENS:
                starts -= 1
            p.following = p.origin + units[starts].at
        while starts and p.origin + units[starts - 1].at >= p.stop:
            starts -= 1
        if p.whole_words:
            for i in range(starts):
                if _is_in_word(text, p.origin + units[i].at - 1):
                    units[i].flags &= ~OPENS
        p.scan.next, p.scan.stop = 0, starts
        return 0

    cdef const Hit* _more(self, Pass* p, str text) except? NULL:
        """Find some more hits, and return their end, or NULL if the pass is over."""
        cdef Hit* end
        if p.scan.next == p.scan.stop:
            if p.following >= p.stop:
                return NULL
            self._read(p, text)
        if p.scan.stop < LONG_STRETCH:
            return self._scan(&p.scan)
        with nogil:
            end = self._scan(&p.scan)
        PyErr_CheckSignals()
        return end

    cdef Hit* _scan(self, Scan* scan) noexcept nogil:
        if self._wide:
            return scan_widely(scan, self._reader)
        if scan.before == NULL:  # each call is compiled for its own constants
            if scan.graph.places == NULL:
                return scan_plainly(scan, False, False)
            return scan_plainly(scan, True, False)
        if scan.graph.places == NULL:
            return scan_plainly(scan, False, True)
        return scan_plainly(scan, True, True)

    cdef inline Py_ssize_t _end_of(self, const Pass* p, const Hit* hit) except -1:
        """Where a hit ends in the text, or 0 if it is no match."""
        cdef const Unit* last = p.scan.units + hit.stop - 1
        if not last.width or self._spelled and not self._is_spelled_so(p.scan.units, hit):
            return 0
        return p.origin + last.at + last.width

    cdef bint _is_spelled_so(self, const Unit* units, const Hit* hit) except -1:
        """A word may run over a gap only where a spelling of it does, unlike "the rapist"."""
        cdef uint32_t i
        cdef str spellings
        for i in range(hit.first + 1, hit.stop):
            if units[i].flags & AFTER_GAP:
                break
        else:
            return True
        if (spellings := self._stored.texts(b"spel")[hit.identity]).isalpha():
            return False
        gaps = {i - hit.first for i in range(i, hit.stop) if units[i].flags & AFTER_GAP}
        return any([gaps <= self._reader.gaps_in(each) for each in spellings.split("\t")])

    cdef inline str _word(self, str text, const Pass* p, const Hit* hit, Py_ssize_t end):
        if self._reader is None:
            return substring(text, p.origin + p.scan.units[hit.first].at, end)
        return self._reader.word(p.scan.units + hit.first, hit.stop - hit.first)

    def prefixes(self, text):
        """The words that the text starts with, shortest first."""
        cdef str plain = as_text(text)
        cdef list found = [] if self._reader is not None and not self._wide else None
        if found is None or not self._simple_prefixes(plain, found):
            return [(<Match>match).word for match in self._find(plain, 0, 1, False, False, 0)]
        return found

    cdef inline bint _simple_prefixes(self, str text, list found) except -1:
        """Say whether each character that matters is one tile, or foreign."""
        cdef uint8_t[MAX_WORD + 1] tiles
        cdef const void* data = PyUnicode_DATA(text)
        cdef const uint16_t* table = self._reader.table
        cdef const Arc* arcs = self._steps.arcs
        cdef const Arc* arc = &self._graph.root
        cdef uint32_t meaning, character
        cdef uint64_t lengths = 0  # a bit for each word
        cdef int kind = PyUnicode_KIND(text)
        cdef Py_ssize_t at
        for at in range(PyUnicode_GET_LENGTH(text)):
            character = read_character(kind, data, at)
            meaning = table[character] if character < TABLED else 0
            if meaning - 1u >= <uint32_t>FOREIGN:
                if (meaning := self._reader.meaning(character)) > FOREIGN:
                    return False
            if meaning == FOREIGN or arc == NULL:  # and so no mark changes the last character
                break
            tiles[at] = meaning
            if (arc := child(arcs, arc, meaning)) != NULL:
                lengths |= <uint64_t>ends_word(arc) << at
        while lengths:
            found.append(self._reader.codec.decode(tiles, lowest_bit(lengths) + 1))
            lengths &= lengths - 1
        return True

    def find_all(self, text, bint whole_words, bint longest):
        cdef str plain = as_text(text)
        return self._find(plain, 0, len(plain), whole_words, longest, 0)

    def find_in_pieces(self, pieces, *, bint whole_words=False, bint longest=False):
        """Yield in lists the matches of a text that comes in pieces, holding only its latest."""
        cdef Py_ssize_t start = 0, stop, offset = 0
        cdef str text = ""
        for piece in pieces:
            text += as_text(piece)
            if (stop := len(text) - REACH) > start:
                found = self._find(text, start, stop, whole_words, longest, offset)
                if longest and found:
                    stop = max(stop, found[len(found) - 1].end - offset)
                text, start, offset = text[stop - 1:], 1, offset + stop - 1
                yield found
        yield self._find(text, start, len(text), whole_words, longest, offset)

    cdef list _find(
        self, str text, Py_ssize_t first, Py_ssize_t stop, bint whole_words, bint longest,
        Py_ssize_t offset,
    ):
        cdef list found = [], words = None
        cdef uint64_t* identities = NULL
        cdef const Hit* hit
        cdef const Hit* hits_end
        cdef Py_ssize_t start, end, covered = 0
        cdef size_t slot
        cdef int bits = min(bit_width(max(stop - first, 0)) - 2, <int>SHARED_BITS)
        cdef Match match
        cdef Pass p
        if first >= (stop := min(stop, len(text))):
            return found
        self._start(&p, text, first, stop, False)
        p.whole_words = whole_words
        try:
            if bits >= 8:
                words = [None] * (1 << bits)
                if (identities := <uint64_t*>calloc(len(words), sizeof(uint64_t))) == NULL:
                    raise MemoryError()
            while (hits_end := self._more(&p, text)) != NULL:
                hit = p.scan.hits - 1
                while (hit := hit + 1) < hits_end:
                    start = p.origin + p.scan.units[hit.first].at
                    if start < covered or not (end := self._match_end(&p, text, hit)):
                        continue
                    if longest:
                        covered = end = self._longest_end(&p, text, &hit, hits_end)
                    match = Match.__new__(Match)
                    match.start, match.end = start + offset, end + offset
                    if identities == NULL or hit.stop - hit.first > 8:
                        match.word = self._word(text, &p, hit, end)
                    else:
                        slot = (hit.identity * 0x9E3779B97F4A7C15ULL) >> (64 - bits)
                        if identities[slot] != hit.identity or words[slot] is None:
                            words[slot] = self._word(text, &p, hit, end)
                            identities[slot] = hit.identity
                        match.word = <str>items_of(words)[slot]
                    found.append(match)
        finally:
            free(p.scan.hits)
            free(identities)
        return found

    cdef inline Py_ssize_t _match_end(self, const Pass* p, str text, const Hit* hit) except -1:
        cdef Py_ssize_t end = self._end_of(p, hit)
        return 0 if p.whole_words and _is_in_word(text, end) else end

    cdef Py_ssize_t _longest_end(
        self, const Pass* p, str text, const Hit** hit, const Hit* hits_end
    ) except -1:
        """Move on from a match to the longest with the same start, and return where that ends."""
        cdef const Hit* last = hit[0]
        cdef Py_ssize_t end
        while last + 1 < hits_end and last[1].first == last.first:
            last += 1
        while not (end := self._match_end(p, text, last)):
            last -= 1
        hit[0] = last
        return end

    def segment(self, text):
        """The likeliest pieces of those that leave the fewest characters outside words."""
        cdef str plain = as_text(text)
        cdef Py_ssize_t size = len(plain)
        cdef int64_t* best
        if not size:
            return []
        if self._costs is None:
            costs = Costs(self._graph.words, self._stored.weights_or_none())
            self._costs = self._costs or costs  # another thread may have been quicker
        if (best := <int64_t*>malloc((size + 1) * (sizeof(int64_t) + sizeof(uint16_t)))) == NULL:
            raise MemoryError()
        try:
            self._weigh_cuts(plain, best, <uint16_t*>(best + size + 1))
            return _pieces(plain, <uint16_t*>(best + size + 1))
        finally:
            free(best)

    cdef int _weigh_cuts(self, str text, int64_t* best, uint16_t* lengths) except -1:
        """For each place, the least cost of the text up to it, and the length of its last word."""
        cdef const uint16_t* costs = self._costs.by_rank
        cdef const void* data = PyUnicode_DATA(text)
        cdef const Hit* hit
        cdef const Hit* hits_end
        cdef Py_ssize_t start, end, settled = 0, size = len(text)
        cdef int kind = PyUnicode_KIND(text)
        cdef int lone = <int>costs[self._the] if self._the >= 0 else <int>UNEXPLAINED
        cdef uint32_t character
        cdef int64_t cost
        cdef Pass p
        for end in range(size + 1):
            best[end] = INT64_MAX if end else 0
        self._start(&p, text, 0, size, True)
        try:
            while (hits_end := self._more(&p, text)) != NULL:
                hit = p.scan.hits - 1
                while (hit := hit + 1) < hits_end:
                    start = p.origin + p.scan.units[hit.first].at
                    while settled < start:
                        character = read_character(kind, data, settled)
                        _pass_over(best, lengths, settled, character, lone)
                        settled += 1
                    cost = best[start] + costs[hit.identity]
                    if (end := self._end_of(&p, hit)) and cost < best[end]:
                        best[end], lengths[end] = cost, end - start
        finally:
            free(p.scan.hits)
        for end in range(settled, size):
            _pass_over(best, lengths, end, read_character(kind, data, end), lone)
        return 0


cdef inline void _pass_over(
    int64_t* best, uint16_t* lengths, Py_ssize_t at, uint32_t character, int lone
) noexcept:
    """Try a character as part of no word. Word lists lack A and I, which cost `lone`."""
    cdef bint is_lone = lone != UNEXPLAINED and <Py_UCS4>character in "aAiI"
    cdef int64_t cost = best[at] + (lone if is_lone else <int>UNEXPLAINED)
    if cost < best[at + 1]:
        best[at + 1], lengths[at + 1] = cost, LONE_LETTER if is_lone else 0


cdef list _pieces(str text, const uint16_t* lengths):
    """Work back from the end. What is in no word is cut only where its kind changes."""
    cdef list pieces = []
    cdef Py_ssize_t at, start, end = len(text)
    cdef bint only_lone
    cdef Kind kind, before
    while end:
        breathe(len(pieces))
        if 0 < lengths[end] < LONE_LETTER:
            start = end - lengths[end]
            pieces.append(substring(text, start, end))
        else:
            start, kind, only_lone = end, COMBINING, True
            while start and lengths[start] in (0, LONE_LETTER):
                breathe(start)
                before = _kind_of(text[start - 1])
                if before != COMBINING and kind not in (before, COMBINING):
                    while _kind_of(text[start]) == COMBINING:  # which stay with what they mark
                        start += 1
                    break
                kind = kind if before == COMBINING else before
                only_lone &= lengths[start] == LONE_LETTER
                start -= 1
            if only_lone:
                for at in range(end, start, -1):
                    pieces.append(substring(text, at - 1, at))
            else:
                pieces.append(substring(text, start, end))
        end = start
    pieces.reverse()
    return pieces


cdef inline Kind _kind_of(Py_UCS4 character) except? SIGN:
    if is_alphanumeric(character):
        return DIGIT if is_digit(character) else LETTER
    if character < 0x300 or is_space(character):
        return SPACE if is_space(character) else SIGN
    if (is_mark := _marks.get(<uint32_t>character)) is None:
        is_mark = joins_leftward(chr(character))
        if character < TABLED:
            _marks[<uint32_t>character] = is_mark
    return COMBINING if is_mark else SIGN


cdef inline bint _is_in_word(str text, Py_ssize_t at) except -1:
    """Whether a letter, a digit, a mark or an underscore stands at this place."""
    if not 0 <= at < len(text):
        return False
    cdef Py_UCS4 character = text[at]
    if character < 0x80:
        return is_ascii_alphanumeric(character) or character == "_"
    return _kind_of(character) in (LETTER, DIGIT, COMBINING)
