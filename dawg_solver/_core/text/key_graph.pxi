# Checks that a graph spells only UTF-8, lays it out as keys.pxd says, and reads keys from it.

from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_DecodeUTF8, PyUnicode_New
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from ...errors import LexiconFileError

ctypedef struct Cursor:  # at one key
    const Arc* arcs
    int length
    const Arc* path[MAX_KEY + 1]
    char text[MAX_KEY]


cdef inline int owed_after(int tile) noexcept nogil:
    """The bytes that follow this one in a character that it starts, or -1 if it starts none."""
    cdef int byte = tile - 1
    return 0 if byte < 0x80 else -1 if byte < 0xC0 else 1 + (byte >= 0xE0) + (byte >= 0xF0)


cdef int _owed_before(const Arc* arcs, const Arc* arc, int owed) noexcept nogil:
    """What is owed before an arc after which so much is owed, or -1 if that cannot be UTF-8."""
    cdef int byte = arc.tile - 1, needs = owed_after(arc.tile)
    if owed and ends_word(arc):
        return -1
    if needs < 0:
        return owed + 1 if owed < 3 else -1
    if needs != owed or byte == 0xC0 or byte == 0xC1:
        return -1
    if byte == 0xE0 or byte == 0xF0:  # no character may be longer than it need be
        return -(arcs[arc.first].tile - 1 < (0xA0 if byte == 0xE0 else 0x90))
    return -(byte == 0xF4 and arcs[arc.first + arc.degree - 1].tile - 1 > 0x8F)


cdef int lay_out(Keys keys) except -1:
    """A state's arcs come before every arc to it, so one pass in order meets them first."""
    cdef Graph graph = keys.graph
    cdef Arc* arcs = graph.arcs
    cdef Arc* arc
    cdef uint8_t* places
    cdef uint8_t* owed = <uint8_t*>calloc(graph.transitions + 1, 1)  # by arc, once checked
    cdef uint32_t* first_parent = <uint32_t*>calloc(graph.transitions + 1, sizeof(uint32_t))
    cdef Py_ssize_t i, rows = 0
    cdef int place, after, before
    try:
        if owed == NULL or first_parent == NULL:
            raise MemoryError()
        for i in range(graph.transitions + 1):
            breathe(i)
            arc = arcs + i if i < graph.transitions else &graph.root
            after = owed[arc.first] if arc.degree else 0
            if (before := _owed_before(arcs, arc, after) if arc.tile else -after) < 0:
                raise LexiconFileError("a key is not UTF-8")
            owed[i], keys._widest = before, max(keys._widest, after + 1)
            if not arc.degree:
                continue
            if first_parent[arc.first]:
                arc.mask = arcs[first_parent[arc.first]].mask
                continue
            first_parent[arc.first], arc.mask = i, 0
            for place in range(arc.degree):
                if owed[arc.first + place] != after:
                    raise LexiconFileError("a key is not UTF-8")
                if arc.degree <= INLINE_TILES:
                    arc.mask |= <uint64_t>arcs[arc.first + place].tile << 8 * place
            if arc.degree > INLINE_TILES:
                arc.mask, rows = rows, rows + 1
        keys.places = bytes((rows + 1) * ROW)
        places = keys.places
        keys.steps = KeyGraph(arcs, places)
        for i in range(graph.transitions + 1):
            arc = arcs + i if i < graph.transitions else &graph.root
            if arc.degree > INLINE_TILES and first_parent[arc.first] == i:
                for place in range(arc.degree):
                    places[arc.mask * ROW + arcs[arc.first + place].tile] = place + 1
    finally:
        free(owed)
        free(first_parent)
    return 0


cdef inline const Arc* after_character(
    KeyGraph graph, const Arc* arc, uint32_t character, const uint32_t* before, uint32_t* rank
) noexcept nogil:
    """Step over a character. With `before`, add to `rank` the keys that are passed."""
    cdef uint8_t[4] tiles
    cdef int i
    if character < 0x80:
        return after_tile(graph, arc, character + 1, before, rank)
    for i in range(encode_character(character, tiles)):
        if (arc := after_tile(graph, arc, tiles[i], before, rank)) == NULL:
            break
    return arc


cdef inline const Arc* after_tile(
    KeyGraph graph, const Arc* arc, int tile, const uint32_t* before, uint32_t* rank
) noexcept nogil:
    cdef const Arc* step = key_child(graph, arc, tile)
    if before != NULL and step != NULL:
        rank[0] += ends_word(arc) + before[step - graph.arcs] - before[arc.first]
    return step


cdef inline const Arc* arc_of(Keys keys, text, const uint32_t* before, uint32_t* rank) noexcept:
    """Where the path of a str ends, or NULL."""
    cdef const void* data = PyUnicode_DATA(text)
    cdef const Arc* arc = &keys.graph.root
    cdef KeyGraph steps = keys.steps
    cdef int kind = PyUnicode_KIND(text)
    cdef Py_ssize_t i
    for i in range(PyUnicode_GET_LENGTH(text)):
        arc = after_character(steps, arc, read_character(kind, data, i), before, rank)
        if arc == NULL:
            break
    return arc


cdef int seek(Cursor* cursor, Graph graph, uint32_t rank) except -1:
    """Go to the key of a rank, which must exist."""
    cdef const uint32_t* before = graph.words_before()
    cdef const Arc* arc = &graph.root
    cdef uint32_t low, half, count, start
    cdef int length = 0
    cursor.arcs, cursor.path[0] = graph.arcs, arc
    while rank or not ends_word(arc):
        rank -= ends_word(arc)
        low, count, start = arc.first, arc.degree, before[arc.first]
        while count > 1:
            half = count // 2
            low += half if before[low + half] - start <= rank else 0
            count -= half
        rank -= before[low] - start
        arc = graph.arcs + low
        cursor.text[length] = arc.tile - 1
        length += 1
        cursor.path[length] = arc
    cursor.length = length
    return 0


cdef inline void step_on(Cursor* cursor) noexcept:
    """Go to the next key, which must exist."""
    cdef const Arc* arcs = cursor.arcs
    cdef const Arc** path = cursor.path
    cdef int length = cursor.length
    cdef const Arc* arc = path[length]
    if arc.degree:
        arc, length = arcs + arc.first, length + 1
    else:
        while path[length] + 1 == arcs + path[length - 1].first + path[length - 1].degree:
            length -= 1
        arc = path[length] + 1
    while True:
        path[length], cursor.text[length - 1] = arc, arc.tile - 1
        if ends_word(arc):
            break
        arc, length = arcs + arc.first, length + 1
    cursor.length = length


cdef inline str key_at(Keys keys, const Cursor* cursor):
    if keys._widest > 1:
        return PyUnicode_DecodeUTF8(cursor.text, cursor.length, "surrogatepass")
    key = PyUnicode_New(cursor.length, 127)
    memcpy(PyUnicode_1BYTE_DATA(key), cursor.text, cursor.length)
    return <str>key
