"""Pattern search and hooks for one lexicon."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memset

from ..base.codec cimport Codec, Rack, as_text
from ..base.limits cimport MAX_RACK, MAX_WORD
from ..base.pace cimport end_pace
from ..graph.found cimport Found
from ..graph.graph cimport Arc, Graph, ends_word, follow
from ..graph.selection cimport BY_LENGTH, BY_TILES, add_tile, fill_tiles, has_tile
from ..index.index cimport (
    Account, Index, Search, charge, consider, demand, is_due, open_account,
)
from .pattern cimport Pattern, Query

from ...errors import DawgSolverError, PatternError, WordError
from ..base.options import count_option

include "pattern_reader.pxi"
include "pattern_walk.pxi"
include "tiles_below.pxi"
include "place_index.pxi"

cdef enum:
    WARM_PLACES = 15  # the longest patterns whose aids `warm` builds

cdef object _hooks_record = None  # loaded on first use


@cython.final
cdef class Matcher(Search):
    """`doubt` says why the vowels are not all known, if they are not."""

    cdef Index _index
    cdef Graph _graph
    cdef Codec _codec
    cdef Vowels _vowels
    cdef Account _tiles_below
    cdef Account _places[MAX_WORD + 1]  # by length

    def __cinit__(self, Index index not None, vowels, str doubt):
        cdef int length
        self._index, self._graph, self._codec = index, index.graph, index.codec
        self._vowels = Vowels()
        for tile in self._codec.rack_numbers(vowels):
            add_tile(&self._vowels.tiles, tile)
        if not (doubt or vowels):
            doubt = f"the {self._codec.name} tiles name no vowels"
        self._vowels.doubt = doubt or None
        open_account(index, &self._tiles_below)
        for length in range(MAX_WORD + 1):
            self._places[length] = self._tiles_below

    def warm(self):
        demand(self._index, &self._tiles_below, TilesBelow())
        for length in range(2, min(self._graph.longest, WARM_PLACES) + 1):
            demand(self._index, &self._places[length], PlaceIndex(length, length))

    cdef ask(self, tuple question, const Rack* rack, Found* found):
        """Feed the matches. The question is a pattern, a count of vowels, and clues."""
        cdef Query query
        pattern, vowels, clues = question
        self._parse(pattern, &query.pattern)
        query.least, query.most = found.selection.least, found.selection.most
        query.rack.size, query.contains.size = -1, 0
        fill_tiles(&query.allowed, True)
        if rack != NULL:
            query.rack = rack[0]
        if found.checks & BY_TILES:
            query.contains, query.allowed = found.selection.contains, found.selection.allowed
        found.checks &= ~(BY_LENGTH | BY_TILES)
        query.restricted = vowels is not None or clues is not None
        if query.restricted:
            self._restrict(&query, vowels, clues)
        if query.pattern.size <= MAX_WORD:
            self._feed(&query, found)

    cdef int _restrict(self, Query* query, vowels, clues) except -1:
        memset(query.fits, 0xFF, sizeof(query.fits))
        memset(query.most_copies, MAX_WORD, sizeof(query.most_copies))
        query.vowels, query.least_vowels, query.most_vowels = self._vowels.tiles, 0, MAX_WORD
        if vowels is not None:
            if self._vowels.doubt is not None:
                raise PatternError(f"vowels cannot be counted: {self._vowels.doubt}")
            _read_vowel_count(vowels, query)
        if clues is not None:
            from .clues import read_clues
            if (known := read_clues(self._codec, clues)) is not None:
                _take_in(known, query)
        return 0

    def board_places(self, pattern, words):
        """For each word, which must match the pattern, the places of the tiles it spells out."""
        cdef Pattern parsed
        self._parse(pattern, &parsed)
        return [_literal_places(&parsed, self._codec.word_numbers(word)) for word in words]

    def literals(self, pattern):
        """The numbers of the tiles that a pattern spells out."""
        cdef Pattern parsed
        self._parse(pattern, &parsed)
        return (<char*>parsed.literals)[:min(parsed.size, <int>MAX_WORD)].replace(b"\0", b"")

    def class_tiles(self, text):
        """The numbers of the tiles that one class matches, such as "[^aei]"."""
        cdef Pattern parsed
        self._parse(text, &parsed)
        if parsed.size != 1 or parsed.stars:
            raise ValueError("expected one class")
        tiles = range(1, self._graph.tile_count + 1)
        return bytes([tile for tile in tiles if has_tile(&parsed.places[0], tile)])

    cdef int _parse(self, pattern, Pattern* out) except -1:
        text = "*" if pattern is None else as_text(pattern)
        return parse_pattern(text, self._codec, self._vowels, out)

    cdef int _feed(self, const Query* query, Found* found) except -1:
        cdef int length = query.pattern.size
        cdef Account* places = &self._places[length]
        if query.pattern.stars or query.rack.size >= 0 or query.contains.size or query.restricted:
            walk_pattern(self._graph, self._signs_below(), query, found)
            end_pace(&found.pace)
            charge(&self._tiles_below, found.pace.steps, 0)
            return 0
        if not max(query.least, 1) <= length <= query.most:
            return 0
        if is_due(places):
            consider(self._index, places, PlaceIndex(length, length))
        if places.aid != NULL:
            (<PlaceIndex>places.aid).feed(query, found)
            return end_pace(&found.pace)
        walk_pattern(self._graph, self._signs_below(), query, found)
        end_pace(&found.pace)
        charge(places, found.pace.steps, found.total)
        return 0

    cdef const uint32_t* _signs_below(self) except? NULL:
        cdef Account* account = &self._tiles_below
        if is_due(account):
            consider(self._index, account, TilesBelow())
        return NULL if account.aid == NULL else (<TilesBelow>account.aid).signs

    def hooks(self, word):
        """The tiles that make a word when put before `word`, and those that do after it."""
        cdef bytes numbers = self._codec.word_numbers(word)
        cdef const uint8_t* tiles = numbers
        cdef const Arc* arcs = self._graph.arcs
        cdef const Arc* root = &self._graph.root
        if not numbers:
            raise WordError("the word is empty; hooks need at least one tile", word, "empty")
        global _hooks_record
        if _hooks_record is None:
            from .hooks import Hooks as _hooks_record
        return _hooks_record(
            self._tiles_between(root, tiles, len(numbers)),
            self._tiles_between(follow(arcs, root, tiles, len(numbers)), tiles, 0),
        )

    cdef tuple _tiles_between(self, const Arc* arc, const uint8_t* ending, int length):
        """The tiles that lead from `arc`, and on through `ending`, to the end of a word."""
        cdef const Arc* arcs = self._graph.arcs
        cdef const Arc* end
        cdef list tiles = []
        cdef int i
        for i in range(arc.degree if arc != NULL else 0):
            end = follow(arcs, arcs + arc.first + i, ending, length)
            if end != NULL and ends_word(end):
                tiles.append(self._codec.alphabet[arcs[arc.first + i].tile - 1])
        return tuple(tiles)


cdef int _read_vowel_count(count, Query* query) except -1:
    if isinstance(count, range) and count and count.step == 1:
        count = count[0], count[len(count) - 1]
    pair = count if isinstance(count, (tuple, list)) else (count, count)
    if len(pair) != 2:
        raise TypeError("vowels is a number, or a pair of the least and the most")
    query.least_vowels = count_option("vowels", pair[0], 0, MAX_RACK)
    query.most_vowels = count_option("vowels", pair[1], MAX_RACK, MAX_RACK)
    if query.least_vowels > query.most_vowels:
        raise DawgSolverError(f"the range of vowels runs backwards; give {pair[1]} to {pair[0]}")
    return 0


cdef int _take_in(clues, Query* query) except -1:
    """`clues` is as `read_clues` gives it."""
    cdef bytes contains = (<char*>query.contains.tiles)[:query.contains.size]
    cdef int place, length = min(len(clues.places), <Py_ssize_t>MAX_WORD)
    cdef uint8_t tile
    query.least, query.most = max(query.least, length), min(query.most, length)
    for place in range(length):
        fill_tiles(&query.fits[place], False)
        for tile in clues.places[place]:
            add_tile(&query.fits[place], tile)
    for tile, copies in clues.most.items():
        query.most_copies[tile] = copies
    for tile, copies in clues.least.items():
        for _ in range(min(copies - contains.count(tile), MAX_RACK - query.contains.size)):
            query.contains.tiles[query.contains.size] = tile
            query.contains.size += 1
    return 0


cdef list _literal_places(const Pattern* pattern, bytes word):
    """Where a word holds the pattern's literals, when earlier stars take as little as they can."""
    cdef int[MAX_WORD] matched  # for each place of the pattern, that of the word
    cdef int place = 0, at = 0, star = -1, star_end = 0
    while at < len(word) and pattern.size <= MAX_WORD:
        if place > star and (pattern.stars >> place) & 1:
            star, star_end = place, at
        if place < pattern.size and has_tile(&pattern.places[place], word[at]):
            matched[place] = at
            place, at = place + 1, at + 1
        elif star < 0:
            break
        else:  # the latest star takes one tile more
            star_end += 1
            place, at = star, star_end
    if at < len(word) or place < pattern.size:
        raise ValueError("the word does not match the pattern")
    return [matched[place] for place in range(pattern.size) if pattern.literals[place]]
