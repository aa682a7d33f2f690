"""Pattern search and hooks for one lexicon."""

cimport cython
from libc.limits cimport LLONG_MAX
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free

from ..base.codec cimport Codec, Rack, as_text
from ..graph.found cimport Found, found_texts, start_found
from ..graph.graph cimport MAX_RACK, MAX_WORD, MAX_WORDS, Arc, Graph, ends_word, follow
from ..index.index cimport TEXT_STEPS, Index
from .pattern cimport Pattern, TileBits, add_tile, fill_tiles, has_tile, parse_pattern
from .pattern_walk cimport Query, Terrain, map_tiles_below, walk_pattern
from ..index.place_index cimport PlaceIndex, index_places

from ...errors import RackError, WordError
from ..base.codec import quoted
from .searcher import count_option


cdef enum:  # costs in steps of a walk
    MAP_STEPS = 2  # for each arc, to map the tiles below
    PLACES_STEPS = 4  # for each word in the lexicon, to index the places of one length
    STARS = 0  # the account of the map, beside those of the lengths


@cython.final
cdef class Matcher:
    """Like the index, it builds each aid once walking without it has cost about as much."""

    cdef Index _index
    cdef Graph _graph
    cdef Codec _codec
    cdef bytes _vowels
    cdef uint32_t* _below
    cdef list _places  # by length, a PlaceIndex or None
    cdef long long _due_in[MAX_WORD + 1]  # steps until each aid is built

    def __cinit__(self, Index index not None, vowels):
        cdef Graph graph = index._graph
        cdef int length
        self._index, self._graph, self._codec = index, graph, index._codec
        self._vowels, self._places = self._codec.rack_numbers(vowels), [None] * (MAX_WORD + 1)
        for length in range(MAX_WORD + 1):
            cost = PLACES_STEPS * graph.words if length else MAP_STEPS * graph.transitions
            self._due_in[length] = {"auto": cost, "now": 0}.get(index.mode, LLONG_MAX)

    def __dealloc__(self):
        free(self._below)

    def search(self, pattern, rack, contains, without, only, min_length, max_length, limit):
        """See `Lexicon.search`."""
        cdef Query query
        self._parse(pattern, &query.pattern)
        query.rack.size, query.contains.size = -1, 0
        if rack is not None:
            self._codec.encode_rack(rack, &query.rack)
        if contains is not None:
            self._read_filter("contains", contains, &query.contains)
        self._read_allowed(only, without, &query.allowed)
        query.least = _count("min_length", min_length, 1, MAX_RACK)
        query.most = _count("max_length", max_length, MAX_RACK, MAX_RACK)
        query.limit = _count("limit", limit, MAX_WORDS, MAX_WORDS)
        return self._find(&query) if query.pattern.size <= MAX_WORD else []

    def board_places(self, pattern, words):
        """For each word, which must match the pattern, the places of the tiles it spells out."""
        cdef Pattern parsed
        self._parse(pattern, &parsed)
        return [_literal_places(&parsed, self._codec.word_numbers(word)) for word in words]

    cdef int _parse(self, pattern, Pattern* out) except -1:
        text = "*" if pattern is None else as_text(pattern)
        return parse_pattern(text, self._codec, self._vowels, out)

    cdef int _read_filter(self, str name, tiles, Rack* out) except -1:
        try:
            self._codec.encode_rack(tiles, out)
        except RackError:  # whose advice on blanks does not hold here
            given = quoted(tiles) if isinstance(tiles, str) else "what was given"
            cure = f"list up to {MAX_RACK} of the {self._codec._name} tiles"
            raise RackError(f"{name} cannot take {given}; {cure}") from None
        if out.blanks:
            raise RackError(f"{name} takes real tiles; blanks belong in the pattern or the rack")
        return 0

    cdef int _read_allowed(self, only, without, TileBits* allowed) except -1:
        cdef TileBits banned
        cdef int i
        fill_tiles(allowed, only is None)
        fill_tiles(&banned, False)
        self._add_tiles("only", only, allowed)
        self._add_tiles("without", without, &banned)
        for i in range(4):
            allowed.bits[i] &= ~banned.bits[i]
        return 0

    cdef int _add_tiles(self, str name, tiles, TileBits* bits) except -1:
        cdef Rack rack
        cdef int i
        if tiles is not None:
            self._read_filter(name, tiles, &rack)
            for i in range(rack.size):
                add_tile(bits, rack.tiles[i])
        return 0

    cdef list _find(self, const Query* query):
        cdef int length = query.pattern.size
        if query.pattern.stars or query.rack.size >= 0 or query.contains.size:
            return self._walk(query, STARS)
        if not max(query.least, 1) <= length <= query.most:
            return []
        if self._is_due(length):
            try:
                self._places[length] = index_places(self._index, length)
            except MemoryError:
                pass  # the walk needs no index
        if self._places[length] is None:
            return self._walk(query, length)
        return (<PlaceIndex>self._places[length]).find(query)

    cdef inline bint _is_due(self, int account) noexcept:
        """Whether to build an aid now. It says so once, and other threads walk meanwhile."""
        if self._due_in[account] > 0:
            return False
        self._due_in[account] = LLONG_MAX
        return True

    cdef list _walk(self, const Query* query, int account):
        cdef Graph graph = self._graph
        cdef Terrain terrain = Terrain(
            graph.arcs, &graph.root, graph.transitions, graph.tile_count, graph.longest, self._below
        )
        cdef Found found
        if self._is_due(STARS):
            self._map_tiles_below(&terrain)
        start_found(&found)
        walk_pattern(&terrain, query, &found)
        texts = found_texts(&found, self._codec)
        self._due_in[account] -= found.pace.steps + (TEXT_STEPS * found.count if account else 0)
        return texts

    cdef void _map_tiles_below(self, Terrain* terrain) noexcept:
        """Build the map, if it fits within the index's memory cap."""
        cdef size_t size = (terrain.arc_count + 1) * sizeof(uint32_t)
        if not self._index.reserve(size):
            return
        with nogil:
            terrain.below = map_tiles_below(terrain)
        self._below = <uint32_t*>terrain.below
        if self._below == NULL:
            self._index.memory -= size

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


cdef inline Py_ssize_t _count(str name, value, Py_ssize_t default, Py_ssize_t most) except -1:
    return default if value is None else count_option(name, value, default, most)
