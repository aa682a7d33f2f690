# Whether a text is a word. It is spelled as it is walked, so the first visit to memory starts at
# once, and most misses never read their last characters.

from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND

from ..base.codec cimport Codec, known_tile, read_character
from ..graph.graph cimport Arc, Graph, child, ends_word

cdef enum:
    UNSURE = 2  # beside false and true: the text must first be spelled as a whole


cdef inline int after_dead_end(Codec codec, str word, Py_ssize_t at, int tile) noexcept:
    """No word goes on with this character, unless an accent follows and makes it another letter."""
    at = min(at + 1, len(word) - 1)
    if tile and known_tile(codec, read_character(PyUnicode_KIND(word), PyUnicode_DATA(word), at)):
        return False
    return UNSURE


cdef inline int walk_holds(Graph graph, Codec codec, str word) noexcept:
    cdef const void* characters = PyUnicode_DATA(word)
    cdef const Arc* arc = &graph.root
    cdef int tile, kind = PyUnicode_KIND(word)
    cdef Py_ssize_t i
    for i in range(len(word)):
        tile = known_tile(codec, read_character(kind, characters, i))
        if (arc := child(graph.arcs, arc, tile)) == NULL:
            return after_dead_end(codec, word, i, tile)
    return ends_word(arc)
