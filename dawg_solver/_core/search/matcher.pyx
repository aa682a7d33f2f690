"""Pattern search and hooks for one lexicon."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t

from ..base.codec cimport Codec, as_text
from ..base.limits cimport MAX_RACK, MAX_WORD, MAX_WORDS
from ..graph.found cimport Found, end_feeding, found_texts, start_feeding, start_found
from ..graph.graph cimport Arc, Collector, Graph, ends_word, follow
from ..index.index cimport Account, Index, charge, consider, is_due, open_account
from .pattern cimport Pattern, Query, add_tile, has_tile

from ...errors import WordError

include "pattern_reader.pxi"
include "filters.pxi"
include "pattern_walk.pxi"
include "tiles_below.pxi"
include "place_index.pxi"


@cython.final
cdef class Matcher:
    """`doubt` says why the vowels are not all known, if they are not."""

    cdef Index _index
    cdef Graph _graph
    cdef Codec _codec
    cdef Vowels _vowels
    cdef Account _tiles_below
    cdef Account _places[MAX_WORD + 1]  # by length

    def __cinit__(self, Index index not None, vowels, str doubt=None):
        cdef int length
        self._index, self._graph, self._codec = index, index._graph, index._codec
        self._vowels = Vowels()
        for tile in self._codec.rack_numbers(vowels):
            add_tile(&self._vowels.tiles, tile)
        if doubt is None and not vowels:
            doubt = f"the {self._codec._name} tiles name no vowels"
        self._vowels.doubt = doubt
        open_account(index, &self._tiles_below)
        for length in range(MAX_WORD + 1):
            self._places[length] = self._tiles_below

    def search(
        self, pattern, rack, contains, without, only, min_length, max_length, limit,
        vowels=None, clues=None, Collector collector=None,
    ):
        """See `Lexicon.search`. With a collector, that gets the words and the list is empty."""
        cdef Query query
        self._parse(pattern, &query.pattern)
        query.rack.size, query.contains.size = -1, 0
        if rack is not None:
            self._codec.encode_rack(rack, &query.rack)
        if contains is not None:
            read_tiles(self._codec, "contains", contains, &query.contains)
        read_allowed(self._codec, only, without, &query.allowed)
        query.least = read_count("min_length", min_length, 1, MAX_RACK)
        query.most = read_count("max_length", max_length, MAX_RACK, MAX_RACK)
        query.limit = read_count("limit", limit, MAX_WORDS, MAX_WORDS)
        read_restriction(self._vowels, vowels, clues, &query)
        if query.pattern.size > MAX_WORD:
            return []
        return self._find(&query) if collector is None else self._feed(&query, collector)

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

    cdef list _find(self, const Query* query):
        cdef int length = query.pattern.size
        cdef Account* places = &self._places[length]
        if query.pattern.stars or query.rack.size >= 0 or query.contains.size or query.restricted:
            return self._walk(query, NULL)
        if not max(query.least, 1) <= length <= query.most:
            return []
        if is_due(places):
            consider(self._index, places, PlaceIndex(length, length))
        if places.aid != NULL:
            return (<PlaceIndex>places.aid).find(query)
        return self._walk(query, places)

    cdef list _walk(self, const Query* query, Account* places):
        cdef const uint32_t* below = self._signs_below()
        cdef Found found
        start_found(&found)
        walk_pattern(self._graph, below, query, &found)
        texts = found_texts(&found, self._codec)
        if places != NULL:
            charge(places, found.pace.steps, found.count)
        else:
            charge(&self._tiles_below, found.pace.steps, 0)
        return texts

    cdef list _feed(self, const Query* query, Collector collector):
        cdef const uint32_t* below = self._signs_below()
        cdef Found found
        start_feeding(&found, collector)
        walk_pattern(self._graph, below, query, &found)
        end_feeding(&found)
        charge(&self._tiles_below, found.pace.steps, 0)
        return []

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
        return (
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
