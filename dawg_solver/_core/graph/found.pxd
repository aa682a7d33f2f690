# How a source hands its words to a collector: as places, in alphabet order, with no string made.
#
# A walk calls `keep` for each word, which is then stored here. An aid has its words stored already,
# so it sets `words`, writes places into `room_for`, and calls `added`. Either way the collector
# sifts the newcomers whenever `due` have gathered, and says when it has enough. A source that has
# made one of the `checks` itself clears its bit. If none is left, it may have less to hand over:
# see `only_counts` and `only_lists`. Every source ends with `end_pace`.

from cpython.list cimport PyList_New
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, realloc
from libc.string cimport memcpy

from ..base.codec cimport Codec, Rack
from ..base.pace cimport Pace, breathe, start_pace
from ..base.platform cimport count_bits, highest_bit, lowest_bit, prefetch
from .selection cimport Selection, Words, word_at


cdef extern from "Python.h":
    PyObject** items_of "PySequence_Fast_ITEMS"(object sequence)
    ctypedef struct PyListObject:
        PyObject** ob_item

cdef enum:
    FEW_PLACES = 1024  # so many need no allocation
    FEW_LANES = 256  # likewise
    BATCH_OF_WORDS = 256  # between two siftings, unless the collector may soon have enough
    AHEAD_OF_USE = 24  # strings that are sent for from memory before they are touched
    FETCHED = 128  # likewise, for Lanes
    WORD_ROOM = 80  # bytes that `keep` may write, and a reader may then look at

ctypedef struct Lane:
    PyObject** strings  # 64 of them
    uint64_t hits  # a bit for each that is wanted; never 0

ctypedef union Few:
    uint32_t places[FEW_PLACES]
    Lane lanes[FEW_LANES]

cdef struct Found:
    int checks  # those of the selection that are left to the collector
    bint counting  # if no check is left, a source may just add to `counted`
    bint listing  # likewise, it may give its strings in one of these two forms in place of places:
    PyObject** ready  # side by side
    size_t lane_count  # as so many Lanes, which lie where the places would
    const Rack* needed  # NULL, or tiles without which a word is no longer of any use
    size_t count  # of places
    size_t total, counted  # words found in all; those that passed and are only counted
    uint8_t* walked  # the words of a walk. Their places count bytes
    size_t size, room
    Words words
    uint32_t* places
    size_t capacity, due
    const Selection* selection
    bint (*sift)(Found* found) noexcept nogil
    Pace pace
    Few few


cdef inline void start_found(Found* found, const Selection* selection) noexcept nogil:
    """Get ready for a source, once a collector has set `due` and `sift`."""
    found.checks = found.counting = found.listing = 0
    found.ready, found.needed, found.walked = NULL, NULL, NULL
    found.lane_count = found.count = found.total = found.counted = found.size = found.room = 0
    found.selection, found.places, found.capacity = selection, found.few.places, FEW_PLACES
    found.words = Words(NULL, 1, NULL, NULL)
    start_pace(&found.pace)


cdef inline void free_found(Found* found) noexcept nogil:
    if found.walked != NULL:
        free(found.walked)
    if found.capacity > FEW_PLACES:
        free(found.places)


cdef inline bint _grow_places(Found* found, size_t needed) noexcept nogil:
    cdef bint on_stack = found.capacity == FEW_PLACES
    cdef size_t capacity = max(needed, 2 * found.capacity, <size_t>8 * FEW_PLACES)
    cdef void* larger = realloc(NULL if on_stack else found.places, capacity * sizeof(uint32_t))
    if larger == NULL:
        found.pace.out_of_memory = True
        return False
    if on_stack:
        memcpy(larger, &found.few, sizeof(Few))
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


cdef inline bint only_lists(const Found* found) noexcept nogil:
    return found.listing and not found.checks and found.words.texts != NULL


cdef inline Lane* room_for_lanes(Found* found, size_t count) noexcept nogil:
    cdef size_t needed = (found.lane_count + count) * (sizeof(Lane) // sizeof(uint32_t))
    if needed > found.capacity and not _grow_places(found, needed):
        return NULL
    return <Lane*>found.places + found.lane_count


cdef inline bint is_eager(const Found* found) noexcept nogil:
    """Whether the collector gains by seeing a few words soon."""
    return found.due - found.count < BATCH_OF_WORDS


cdef inline bint _grow_walked(Found* found, size_t needed) noexcept nogil:
    cdef size_t room = max(needed, 2 * found.room, <size_t>1000)
    cdef uint8_t* walked = <uint8_t*>realloc(found.walked, room)
    if walked == NULL:
        found.pace.out_of_memory = True
        return False
    found.words.tiles = found.walked = walked
    found.room = room
    return True


cdef inline bint _has_room(Found* found, size_t more) noexcept nogil:
    cdef size_t needed = found.size + more + WORD_ROOM
    return needed <= found.room or _grow_walked(found, needed)


cdef inline bint keep(Found* found, const uint8_t* word, int length) noexcept nogil:
    """Add the word in a buffer of 64 bytes, and say whether the walk must stop."""
    cdef uint32_t* place = room_for(found, 1)
    if place == NULL or not _has_room(found, 0):
        return True
    cdef uint8_t* kept = found.walked + found.size
    place[0] = found.size
    found.size += 1 + length
    kept[0] = length
    memcpy(kept + 1, word, 16)  # copies of a fixed size are single instructions
    if length > 16:
        memcpy(kept + 17, word + 16, 48)
    return added(found, 1)


cdef inline bint keep_packed(Found* found, const uint64_t* words, size_t count) noexcept nogil:
    """Like `keep`, for words of up to eight tiles in the high bytes of numbers, first highest."""
    cdef uint8_t* walked
    cdef uint32_t* places
    cdef uint64_t word
    cdef size_t i, j, size, batch
    while count:
        batch = min(count, max(found.due - found.count, <size_t>1))
        if (places := room_for(found, batch)) == NULL or not _has_room(found, 9 * batch):
            return True
        walked, size = found.walked, found.size
        for i in range(batch):
            word, places[i] = words[i], size
            for j in range(8):
                walked[size + 1 + j] = <uint8_t>(word >> (56 - 8 * j))
            walked[size] = 8 - (lowest_bit(word) >> 3)
            size += 9 - (lowest_bit(word) >> 3)
        found.size, words, count = size, words + batch, count - batch
        if added(found, batch):
            return True
    return False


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


cdef inline void _share(PyObject** items, PyObject** strings, size_t count) noexcept:
    """Fill items of a new list."""
    cdef PyObject* item
    cdef size_t i
    for i in range(count):
        item = items[i] = strings[i]
        Py_INCREF(<object>item)


cdef inline object listed(const Found* found):
    """The first `count` strings that a source has given as such, as a list."""
    texts = PyList_New(found.count)
    if found.lane_count:
        _share_lanes((<PyListObject*>texts).ob_item, <const Lane*>found.places, found.count)
    else:
        _share((<PyListObject*>texts).ob_item, found.ready, found.count)
    return texts


cdef inline void _share_lanes(PyObject** items, const Lane* lane, size_t count) noexcept:
    cdef PyObject* fetched[FETCHED + 64]
    cdef size_t waiting
    while count:
        waiting = 0
        while waiting < min(count, <size_t>FETCHED):
            waiting += _fetch(lane[0], fetched + waiting)
            lane += 1
        waiting = min(waiting, count)
        _share(items, fetched, waiting)
        items, count = items + waiting, count - waiting


cdef inline int _fetch(Lane lane, PyObject** fetched) noexcept:
    """Copy a lane's strings four at a time, with the last as padding, and return how many."""
    cdef uint64_t hits = lane.hits, last = <uint64_t>1 << highest_bit(lane.hits)
    cdef int i
    while True:
        for i in range(4):
            fetched[i] = lane.strings[lowest_bit(hits | last)]
            prefetch(fetched[i])
            hits &= hits - 1
        if not hits:
            return count_bits(lane.hits)
        fetched += 4
