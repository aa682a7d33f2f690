# How a source hands its words to a collector: as places, in alphabet order, with no string made.
#
# A walk calls `keep` for each word, which is then stored here. An aid has its words stored already,
# so it sets `words`, writes places into `room_for`, and calls `added`. Either way the collector
# sifts the newcomers whenever `due` have gathered, and says when it has enough. A source that has
# made one of the `checks` itself clears its bit. Every source ends with `end_pace`.

from cpython.list cimport PyList_New
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec, Rack
from ..base.pace cimport Pace, breathe, start_pace
from ..base.platform cimport lowest_bit, prefetch
from .selection cimport Selection, Words, word_at


cdef extern from "Python.h":
    PyObject** items_of "PySequence_Fast_ITEMS"(object sequence)
    ctypedef struct PyListObject:
        PyObject** ob_item

cdef enum:
    FEW_PLACES = 1024  # so many need no allocation
    BATCH_OF_WORDS = 256  # between two siftings, unless the collector may soon have enough
    AHEAD_OF_USE = 24  # strings that are sent for from memory before they are touched
    WORD_ROOM = 80  # bytes that `keep` may write, and a reader may then look at

cdef struct Found:
    int checks  # those of the selection that are left to the collector
    bint counting  # if no check is left, a source may just add to `counted`
    const Rack* needed  # NULL, or tiles without which a word is no longer of any use
    size_t count  # of places
    size_t total, counted  # words found in all; those that passed and are only counted
    uint8_t* walked  # the words of a walk. Their places count bytes
    size_t size, room  # up to here all starts at zero
    Words words
    const Selection* selection
    uint32_t* places
    size_t capacity, due
    bint (*sift)(Found* found) noexcept nogil
    Pace pace
    uint32_t few[FEW_PLACES]


cdef inline void start_found(Found* found, const Selection* selection) noexcept nogil:
    """Get ready for a source, once a collector has set `due` and `sift`."""
    memset(found, 0, <char*>&found.words - <char*>found)
    found.selection, found.places, found.capacity = selection, found.few, FEW_PLACES
    found.words = Words(NULL, 1, NULL, NULL)
    start_pace(&found.pace)


cdef inline void free_found(Found* found) noexcept nogil:
    if found.walked != NULL:
        free(found.walked)
    if found.places != found.few:
        free(found.places)


cdef inline bint _grow_places(Found* found, size_t needed) noexcept nogil:
    cdef bint on_stack = found.places == found.few
    cdef size_t capacity = max(needed, 2 * found.capacity, <size_t>8 * FEW_PLACES)
    cdef void* larger = realloc(NULL if on_stack else found.places, capacity * sizeof(uint32_t))
    if larger == NULL:
        found.pace.out_of_memory = True
        return False
    if on_stack:
        memcpy(larger, found.few, found.count * sizeof(uint32_t))
    found.places, found.capacity = <uint32_t*>larger, capacity
    return True


cdef inline uint32_t* room_for(Found* found, size_t count) noexcept nogil:
    """Where to write so many more places, or NULL if memory has run out."""
    if found.count + count > found.capacity and not _grow_places(found, found.count + count):
        return NULL
    return found.places + found.count


cdef inline bint added(Found* found, size_t count) noexcept nogil:
    """Count the places just written, and say whether the source must stop."""
    found.count += count
    found.total += count
    return found.count >= found.due and found.sift(found)


cdef inline bint only_counts(const Found* found) noexcept nogil:
    return found.counting and not found.checks


cdef inline bint is_eager(const Found* found) noexcept nogil:
    """Whether the collector gains by seeing a few words soon."""
    return found.due - found.count < BATCH_OF_WORDS


cdef inline bint _grow_walked(Found* found) noexcept nogil:
    cdef size_t room = max(2 * found.room, <size_t>1000)
    cdef uint8_t* walked = <uint8_t*>realloc(found.walked, room)
    if walked == NULL:
        found.pace.out_of_memory = True
        return False
    found.words.tiles = found.walked = walked
    found.room = room
    return True


cdef inline uint8_t* _append(Found* found, int length) noexcept nogil:
    """Start a word, and return where its tiles go, or NULL."""
    cdef uint32_t* place = room_for(found, 1)
    if place == NULL or found.size + WORD_ROOM > found.room and not _grow_walked(found):
        return NULL
    cdef uint8_t* word = found.walked + found.size
    place[0] = found.size
    found.size += 1 + length
    word[0] = length
    return word + 1


cdef inline bint keep(Found* found, const uint8_t* word, int length) noexcept nogil:
    """Add the word in a buffer of 64 bytes, and say whether the walk must stop."""
    cdef uint8_t* tiles = _append(found, length)
    if tiles == NULL:
        return True
    memcpy(tiles, word, 16)  # copies of a fixed size are single instructions
    if length > 16:
        memcpy(tiles + 16, word + 16, 48)
    return added(found, 1)


cdef inline bint keep_packed(Found* found, uint64_t word) noexcept nogil:
    """Like `keep`, for up to eight tiles in the high bytes of a number, first tile highest."""
    cdef uint8_t* tiles = _append(found, 8 - (lowest_bit(word) >> 3))
    cdef int i
    if tiles == NULL:
        return True
    for i in range(8):
        tiles[i] = <uint8_t>(word >> (56 - 8 * i))
    return added(found, 1)


cdef inline list _decoded(const Words* words, const uint32_t* places, size_t count, Codec codec):
    cdef list texts = PyList_New(count)
    cdef size_t i
    for i in range(count):
        breathe(i)
        text = codec.decode(word_at(words, places[i]) + 1, word_at(words, places[i])[0])
        Py_INCREF(text)
        items_of(texts)[i] = <PyObject*>text
    return texts


cdef inline object texts_at(const Words* words, const uint32_t* places, size_t count, Codec codec):
    """The words at these places, as a list of strings."""
    cdef PyObject** ready = words.texts
    if ready == NULL and count:
        return _decoded(words, places, count, codec)
    texts = PyList_New(count)
    cdef PyObject** items = (<PyListObject*>texts).ob_item
    cdef PyObject* item
    cdef size_t i, fetching = max(count, <size_t>AHEAD_OF_USE) - AHEAD_OF_USE
    for i in range(fetching):
        prefetch(ready[places[i + AHEAD_OF_USE]])
        item = items[i] = ready[places[i]]
        Py_INCREF(<object>item)
    for i in range(fetching, count):
        item = items[i] = ready[places[i]]
        Py_INCREF(<object>item)
    return texts
