# Reads the options of a search into a Query.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from ..base.codec cimport Codec, Rack
from ..base.limits cimport MAX_RACK, MAX_WORD
from .pattern cimport Query, TileBits, add_tile, fill_tiles

from ...errors import DawgSolverError, PatternError, RackError
from ..base.codec import quoted
from .searcher import count_option


cdef inline Py_ssize_t read_count(str name, value, Py_ssize_t default, Py_ssize_t most) except -1:
    return default if value is None else count_option(name, value, default, most)


cdef int read_tiles(Codec codec, str name, tiles, Rack* out) except -1:
    try:
        codec.encode_rack(tiles, out)
    except RackError:  # whose advice on blanks does not hold here
        given = quoted(tiles) if isinstance(tiles, str) else "what was given"
        cure = f"list up to {MAX_RACK} of the {codec._name} tiles"
        raise RackError(f"{name} cannot take {given}; {cure}") from None
    if out.blanks:
        raise RackError(f"{name} takes real tiles; blanks belong in the pattern or the rack")
    return 0


cdef int read_allowed(Codec codec, only, without, TileBits* allowed) except -1:
    cdef TileBits banned
    cdef int i
    fill_tiles(allowed, only is None)
    fill_tiles(&banned, False)
    _add_tiles(codec, "only", only, allowed)
    _add_tiles(codec, "without", without, &banned)
    for i in range(4):
        allowed.bits[i] &= ~banned.bits[i]
    return 0


cdef int _add_tiles(Codec codec, str name, tiles, TileBits* bits) except -1:
    cdef Rack rack
    cdef int i
    if tiles is not None:
        read_tiles(codec, name, tiles, &rack)
        for i in range(rack.size):
            add_tile(bits, rack.tiles[i])
    return 0


cdef int read_restriction(Vowels vowels, vowel_count, clues, Query* query) except -1:
    """Fill in the last fields of a query whose others are done."""
    query.restricted = vowel_count is not None or clues is not None
    if not query.restricted:
        return 0
    memset(query.fits, 0xFF, sizeof(query.fits))
    memset(query.most_copies, MAX_WORD, sizeof(query.most_copies))
    query.vowels, query.least_vowels, query.most_vowels = vowels.tiles, 0, MAX_WORD
    if vowel_count is not None:
        if vowels.doubt is not None:
            raise PatternError(f"vowels cannot be counted: {vowels.doubt}")
        _read_vowel_count(vowel_count, query)
    if clues is not None:
        _read_clues(clues, query)
    return 0


cdef int _read_vowel_count(count, Query* query) except -1:
    if isinstance(count, range) and count and count.step == 1:
        count = count[0], count[len(count) - 1]
    pair = count if isinstance(count, (tuple, list)) else (count, count)
    if len(pair) != 2:
        raise TypeError("vowels is a number, or a pair of the least and the most")
    query.least_vowels = read_count("vowels", pair[0], 0, MAX_RACK)
    query.most_vowels = read_count("vowels", pair[1], MAX_RACK, MAX_RACK)
    if query.least_vowels > query.most_vowels:
        raise DawgSolverError(f"the range of vowels runs backwards; give {pair[1]} to {pair[0]}")
    return 0


cdef int _read_clues(clues, Query* query) except -1:
    """`clues` is as `lexicon.clues.read_clues` gives it."""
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
