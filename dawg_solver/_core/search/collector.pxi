# Takes the places that a source finds, and keeps those that a Selection wants, in its order.
# Needs hand.pxi and chances.pxi.
#
# In alphabet order the places stay in `found`, and the source stops once there are enough. In any
# other they become entries, each with a merit. With a limit, entries pile up until a sort cuts
# them back, and the last one kept is then the bar that a newcomer must clear. Every sort is stable,
# so ties stay in alphabet order.

from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcmp, memcpy, memset

from ..base.codec cimport Rack
from ..base.pace cimport end_pace, tick
from ..graph.found cimport BATCH_OF_WORDS, Found, free_found, room_for, start_found
from ..graph.graph cimport bit_width
from ..graph.selection cimport (
    ALPHA, LENGTH, SCORE, WEIGHT, Order, Selection, Words, passing, rank_at, word_at,
)

cdef enum:
    FEW_ENTRIES = 256  # so many need no allocation
    SHORT_LIST = 32  # entries that are kept in order as they come
    PILE = 64  # entries between two cuts, at the least
    PILE_OF_SETS = 65536  # likewise where there is no bar
    DIGIT_BITS = 11  # of a radix sort, at the most
    RUNS = 4  # that it deals out side by side
    LITTER = 65536  # bytes of walked words that may lie unused

cdef uint64_t STARTS_SET = <uint64_t>1 << 63

cdef struct Collector:
    Found found  # first, so that the source's pointer to it leads here
    Order order
    size_t wanted  # words or sets, those skipped included
    bint in_sets
    size_t sifted  # places in `found` that have passed
    bint only_best, counting
    bint in_order  # the words come in the order wanted, so the first are the ones to keep
    int best  # the highest score so far
    const uint32_t* merits  # by rank, if a column gives the order
    PyObject* chances  # if they do
    uint64_t* entries  # each a merit, greatest first, above a place
    size_t kept, room
    size_t tidy_size  # the bytes of walked words after the unused were last dropped
    uint64_t bar  # the least merit that can still be wanted
    Rack needed
    Hand hand
    uint64_t few[FEW_ENTRIES]

ctypedef struct Item:  # an entry, for a sort that goes by alphagrams
    double merit
    uint64_t head  # the first eight tiles of the alphagram, as a number that sorts like them
    const uint8_t* alphagram  # its length, then its tiles
    uint64_t entry

ctypedef int (*UncheckedComparer)(Chances, const uint8_t*, const uint8_t*) noexcept


cdef inline void start_collector(Collector* c, const Selection* selection) noexcept nogil:
    start_found(&c.found, selection)
    c.order, c.in_sets = selection.order, selection.in_sets
    c.only_best = c.counting = c.in_order = c.best = 0
    c.merits, c.chances = NULL, NULL
    c.sifted = c.kept = c.room = c.tidy_size = c.bar = 0


cdef inline void free_collector(Collector* c) noexcept nogil:
    free_found(&c.found)
    if c.room > FEW_ENTRIES:
        free(c.entries)


cdef inline bint _by_alphagram(const Collector* c) noexcept nogil:
    """Whether ties go by alphagram."""
    return c.in_sets or c.chances != NULL


cdef inline void open_collector(Collector* c, bint scoring) noexcept nogil:
    """Get ready for the source, once the hand and the order are settled."""
    cdef const Selection* selection = c.found.selection
    c.wanted = selection.skip + selection.limit if selection.limit else 0
    c.in_order = (<int>c.order | c.in_sets | c.only_best) == 0
    c.found.checks, c.found.sift = selection.checks, _sift
    c.found.due = min(c.wanted, <size_t>BATCH_OF_WORDS)
    if (not c.in_order) | scoring | c.counting | c.hand.class_count:
        c.found.counting = c.counting and c.in_order and not c.hand.class_count
        if scoring or c.order == SCORE or c.hand.class_count:
            take_up(&c.hand)
        _set_due(c)
    else:
        c.found.listing = not (selection.spelled or selection.skip)


cdef inline void _set_due(Collector* c) noexcept nogil:
    cdef size_t batch = BATCH_OF_WORDS
    if c.in_order:
        batch = min(batch, c.wanted - min(c.wanted, c.found.count + c.found.counted))
    elif _prunes_by_score(c):
        batch = SHORT_LIST
    c.found.due = c.found.count + batch


cdef inline bint _prunes_by_score(const Collector* c) noexcept nogil:
    """Whether the best words so far will soon show which of the rack's tiles a word needs."""
    if c.hand.has_all or c.hand.class_count or not c.hand.blanks:
        return False
    return c.only_best or c.order == SCORE and c.wanted <= SHORT_LIST and not c.in_sets


cdef bint _sift(Found* found) noexcept nogil:
    """Deal with the places that have come since the last call. Says whether there are enough."""
    cdef Collector* c = <Collector*>found
    cdef uint32_t* places = found.places + c.sifted
    cdef size_t count = found.count - c.sifted
    if found.checks:
        count = passing(found.selection, found.checks, &found.words, places, count)
    if c.hand.class_count:
        count = _makeable(c, places, count)
    found.count = c.sifted + count
    if c.only_best:
        _keep_best(c)
    elif not c.in_order:
        _rank(c)
    elif c.counting:
        found.counted, found.count = found.counted + count, 0
    c.sifted = found.count
    if _prunes_by_score(c):
        tiles_needed(&c.hand, c.best if c.only_best else c.bar, &c.needed)
        found.needed = &c.needed
    if found.size > 2 * c.tidy_size + LITTER and found.total > 2 * (found.count + c.kept):
        _tidy(c)
    _set_due(c)
    return found.due == found.count or _has_failed(c)


cdef inline bint _has_failed(const Collector* c) noexcept nogil:
    return c.found.pace.interrupted or c.found.pace.out_of_memory


cdef inline size_t finish(Collector* c) except -1:
    """Leave the chosen places in order in `found`, and return how many at the start are skipped."""
    if not c.in_order:
        return _finish_ranking(c)
    if c.found.checks | c.hand.class_count | c.counting:
        _sift(&c.found)
        end_pace(&c.found.pace)
    c.found.count = min(c.found.count, c.wanted)
    return min(c.found.count, <size_t>c.found.selection.skip)


cdef size_t _finish_ranking(Collector* c) except -1:
    cdef size_t i
    _sift(&c.found)
    if c.only_best:
        c.only_best = False
        _rank(c)
    if not _has_failed(c) and (_by_alphagram(c) or c.wanted > SHORT_LIST):
        _cut(c)
    room_for(&c.found, c.kept)
    end_pace(&c.found.pace)
    for i in range(c.kept):
        c.found.places[i] = <uint32_t>c.entries[i]
    c.found.count = c.kept
    return _end_of(c, c.found.selection.skip)


cdef size_t _end_of(const Collector* c, size_t items) noexcept nogil:
    """How many entries the first so many words or sets take, once they are sorted."""
    cdef size_t i
    if not c.in_sets:
        return min(items, c.kept)
    for i in range(c.kept):
        if c.entries[i] & STARTS_SET:
            if items == 0:
                return i
            items -= 1
    return c.kept


cdef size_t _makeable(Collector* c, uint32_t* places, size_t count) noexcept nogil:
    cdef size_t i, kept = 0
    for i in range(count):
        places[kept] = places[i]
        kept += can_make(&c.hand, word_at(&c.found.words, places[i]))
    return kept


cdef void _keep_best(Collector* c) noexcept nogil:
    cdef uint64_t[SCORED_AT_ONCE] scores
    cdef uint32_t* places = c.found.places
    cdef size_t i, count, start = c.sifted, kept = c.sifted
    cdef uint64_t best = c.best
    while count := min(c.found.count - start, <size_t>SCORED_AT_ONCE):
        score_all(&c.hand, c.found.words, places + start, count, scores)
        for i in range(count):
            kept, best = 0 if scores[i] > best else kept, max(scores[i], best)
            places[kept] = places[start + i]
            kept += scores[i] == best
        start += count
    c.found.count, c.best = kept, best


cdef void _rank(Collector* c) noexcept nogil:
    """Turn the places in `found` into entries."""
    cdef size_t i, count = c.found.count, kept = c.kept
    c.found.count = 0
    if c.wanted == 0 or kept + count > c.room and not _grow_entries(c, kept + count):
        return
    cdef uint64_t* entries = c.entries
    cdef uint64_t bar = c.bar << 32
    _write_entries(c, c.found.places, count, entries + kept)
    if c.wanted <= SHORT_LIST and not _by_alphagram(c):
        _insert(c, count)
        return
    for i in range(c.kept, c.kept + count if bar else 0):
        entries[kept] = entries[i]
        kept += entries[i] >= bar
    c.kept = kept if bar else kept + count
    # A set has the weight of its heaviest word, which may be yet to come.
    if c.kept >= 2 * c.wanted + (PILE_OF_SETS if _by_alphagram(c) else PILE):
        if not (c.in_sets and c.order == WEIGHT):
            _cut(c)


cdef bint _grow_entries(Collector* c, size_t needed) noexcept nogil:
    cdef bint on_stack = c.room <= FEW_ENTRIES
    if needed <= FEW_ENTRIES:
        c.entries, c.room = c.few, FEW_ENTRIES
        return True
    cdef void* larger = realloc(NULL if on_stack else c.entries, 2 * needed * sizeof(uint64_t))
    if larger == NULL:
        c.found.pace.out_of_memory = True
        return False
    if on_stack:
        memcpy(larger, c.few, c.kept * sizeof(uint64_t))
    c.entries, c.room = <uint64_t*>larger, 2 * needed
    return True


cdef inline void _write_entries(
    Collector* c, const uint32_t* places, size_t count, uint64_t* entries
) noexcept nogil:
    cdef Words words = c.found.words
    cdef const uint32_t* merits = c.merits
    cdef uint64_t[SCORED_AT_ONCE] scores
    cdef size_t i, batch, start = 0
    if merits != NULL:
        for i in range(count):
            entries[i] = merits[rank_at(&words, places[i], &c.found.selection.ranks)]
            entries[i] = entries[i] << 32 | places[i]
    elif c.order == SCORE:
        while batch := min(count - start, <size_t>SCORED_AT_ONCE):
            score_all(&c.hand, words, places + start, batch, scores)
            for i in range(batch):
                entries[start + i] = scores[i] << 32 | places[start + i]
            start += batch
    elif c.order == LENGTH:
        for i in range(count):
            entries[i] = <uint64_t>word_at(&words, places[i])[0] << 32 | places[i]
    else:
        for i in range(count):
            entries[i] = places[i]


cdef inline void _insert(Collector* c, size_t count) noexcept nogil:
    """Sort so many entries, which lie after those kept, in among them, and keep the best."""
    cdef uint64_t* entries = c.entries
    cdef uint64_t entry, bar = c.bar << 32
    cdef size_t i, at, kept = c.kept, wanted = c.wanted
    for i in range(c.kept, c.kept + count):
        if (entry := entries[i]) < bar:
            continue
        kept += kept < wanted
        at = kept - 1
        while at and entries[at - 1] >> 32 < entry >> 32:
            entries[at] = entries[at - 1]
            at -= 1
        entries[at] = entry
        if kept == wanted:
            bar = (entries[kept - 1] >> 32) + 1 << 32
    c.kept, c.bar = kept, bar >> 32


cdef void _cut(Collector* c) noexcept nogil:
    """Sort the entries, and keep those wanted."""
    cdef size_t count = c.kept
    if _by_alphagram(c):
        _sort_by_alphagram(c)
    elif count <= SHORT_LIST:
        c.kept = 0
        _insert(c, count)
    else:
        _sort_by_merit(c)
    c.kept = _end_of(c, c.wanted)
    if c.kept == c.wanted and not _by_alphagram(c):
        c.bar = (c.entries[c.kept - 1] >> 32) + 1


cdef void _sort_by_merit(Collector* c) noexcept nogil:
    """A radix sort on the bits in which merits differ. Lengths and scores take one pass."""
    cdef uint64_t* entries = c.entries
    cdef uint64_t differing = 0
    cdef size_t i, count = c.kept
    for i in range(count):
        differing |= entries[i] ^ entries[0]
    cdef int bits = bit_width(differing >> 32), shift = 32
    cdef int widest = min(bit_width(count), <int>DIGIT_BITS), passes = (bits + widest - 1) // widest
    cdef int width = (bits + passes - 1) // passes if passes else 0
    cdef uint64_t[FEW_ENTRIES] few
    cdef uint64_t* spare = <uint64_t*>malloc(8 * count) if count > FEW_ENTRIES else <uint64_t*>few
    if spare == NULL:
        c.found.pace.out_of_memory = True
        return
    while shift < 32 + bits and not tick(&c.found.pace, count):
        if count >> width >= 2 * RUNS and RUNS << width <= 1 << DIGIT_BITS:
            _sort_by_digit(entries, count, shift, width, RUNS, spare)
        else:
            _sort_by_digit(entries, count, shift, width, 1, spare)
        memcpy(entries, spare, 8 * count)
        shift += width
    if spare != few:
        free(spare)


cdef inline void _sort_by_digit(
    const uint64_t* entries, size_t count, int shift, int width, size_t runs, uint64_t* out
) noexcept nogil:
    """Each run of the entries has counters of its own, so that equal digits need not wait."""
    cdef uint32_t[1 << DIGIT_BITS] starts  # by digit, then by run
    cdef uint32_t slot, start = 0, mask = (1u << width) - 1
    cdef size_t i, run, size = count // runs
    cdef uint64_t entry
    memset(starts, 0, runs * sizeof(uint32_t) << width)
    for i in range(size):
        for run in range(runs):
            starts[(~entries[run * size + i] >> shift & mask) * runs + run] += 1
    for i in range(runs * size, count):
        starts[(~entries[i] >> shift & mask) * runs + runs - 1] += 1
    for slot in range(runs << width):
        starts[slot], start = start, start + starts[slot]
    for i in range(size):
        for run in range(runs):
            entry = entries[run * size + i]
            slot = (~entry >> shift & mask) * runs + run
            out[starts[slot]] = entry
            starts[slot] += 1
    for i in range(runs * size, count):
        slot = (~entries[i] >> shift & mask) * runs + runs - 1
        out[starts[slot]] = entries[i]
        starts[slot] += 1


cdef void _sort_by_alphagram(Collector* c) noexcept nogil:
    """Sort by merit or by chance, then by alphagram, and mark where each set of anagrams starts."""
    cdef size_t i, count = c.kept, size = 0
    for i in range(count):
        size += 1 + word_at(&c.found.words, <uint32_t>c.entries[i])[0]
    cdef Item* items = <Item*>malloc((count + count // 2 + 1) * sizeof(Item) + size)
    if items == NULL:
        c.found.pace.out_of_memory = True
        return
    cdef Item* spare = items + count
    if _describe(c, items, <uint8_t*>(spare + count // 2 + 1)):
        _merge_sort(c, items, count, spare, True)
    if c.in_sets and c.order == WEIGHT:
        _merge_sort(c, items, count, spare, False)
        for i in range(1, 0 if _has_failed(c) else count):
            if _compare_alphagrams(items + i - 1, items + i) == 0:
                items[i].merit = items[i - 1].merit
        _merge_sort(c, items, count, spare, True)
    for i in range(0 if _has_failed(c) else count):
        c.entries[i] = items[i].entry
        if i == 0 or _compare_alphagrams(items + i - 1, items + i):
            c.entries[i] |= STARTS_SET
    free(items)


cdef bint _describe(Collector* c, Item* items, uint8_t* alphagram) noexcept nogil:
    """Make an item of each entry, unless interrupted."""
    cdef const uint8_t* word
    cdef Item* item
    cdef size_t i
    for i in range(c.kept):
        item, word = items + i, word_at(&c.found.words, <uint32_t>c.entries[i])
        item.entry, item.alphagram = c.entries[i] & ~STARTS_SET, alphagram
        item.head = write_alphagram(word, alphagram)
        item.merit = item.entry >> 32
        if c.chances != NULL:
            item.merit = (<Chances>c.chances).of(word + 1, word[0])
        alphagram += 1 + word[0]
        if tick(&c.found.pace, 16):
            return False
    return True


cdef inline uint64_t write_alphagram(const uint8_t* word, uint8_t* out) noexcept nogil:
    """Write a word's length and then its tiles in order, and return the `head` of an item."""
    cdef uint64_t head = 0
    cdef int i, place
    out[0] = word[0]
    for i in range(1, word[0] + 1):
        place = i
        while place > 1 and out[place - 1] > word[i]:
            out[place] = out[place - 1]
            place -= 1
        out[place] = word[i]
    for i in range(min(word[0], 8)):
        head |= <uint64_t>out[i + 1] << (56 - 8 * i)
    return head


cdef inline int _compare_alphagrams(const Item* a, const Item* b) noexcept nogil:
    """Negative if `a` comes first, positive if `b` does, and 0 if they tie."""
    if a.head != b.head:
        return -1 if a.head < b.head else 1
    cdef int order = memcmp(a.alphagram + 1, b.alphagram + 1, min(a.alphagram[0], b.alphagram[0]))
    return order or <int>a.alphagram[0] - <int>b.alphagram[0]


cdef inline int _compare(Collector* c, const Item* a, const Item* b, bint by_merit) noexcept nogil:
    cdef int order
    if c.chances != NULL:
        if (<Chances>c.chances).is_in_doubt(a.merit, a.alphagram[0], b.merit, b.alphagram[0]):
            order = _compare_alphagrams(a, b)
            return order and (_compare_exactly(c, a, b) or order)
    if by_merit and a.merit != b.merit:
        return -1 if a.merit > b.merit else 1
    return _compare_alphagrams(a, b)


cdef int _compare_exactly(Collector* c, const Item* a, const Item* b) noexcept with gil:
    """A failure stops the sort as a signal would, with its exception pending."""
    cdef int order = 0
    if not c.found.pace.interrupted:
        order = (<UncheckedComparer>_ask_chances)(<Chances>c.chances, a.alphagram, b.alphagram)
        c.found.pace.interrupted = order == -2
    return order


cdef int _ask_chances(Chances chances, const uint8_t* word, const uint8_t* other) except -2:
    return chances.compare_exactly(word, other)


cdef void _merge_sort(
    Collector* c, Item* items, size_t count, Item* spare, bint by_merit
) noexcept nogil:
    """It gives up when anything fails. `spare` has room for half."""
    cdef size_t half = count // 2
    cdef Item* left = spare
    cdef Item* right = items + half
    cdef Item* end = items + count
    if count < 2 or _has_failed(c):
        return
    _merge_sort(c, items, half, spare, by_merit)
    _merge_sort(c, right, count - half, spare, by_merit)
    if _has_failed(c) or tick(&c.found.pace, count) or _compare(c, right - 1, right, by_merit) <= 0:
        return
    memcpy(spare, items, half * sizeof(Item))
    while left < spare + half:
        if right < end and _compare(c, right, left, by_merit) < 0:
            items[0] = right[0]
            right += 1
        else:
            items[0] = left[0]
            left += 1
        items += 1


cdef void _tidy(Collector* c) noexcept nogil:
    """Drop the walked words that are not kept."""
    cdef Found* found = &c.found
    cdef uint8_t* walked = <uint8_t*>malloc(found.room)
    cdef size_t i
    if walked == NULL:
        found.pace.out_of_memory = True
        return
    found.size = 0
    for i in range(found.count):
        found.places[i] = _move_word(found, found.places[i], walked)
    for i in range(c.kept):
        c.entries[i] = c.entries[i] >> 32 << 32 | _move_word(found, <uint32_t>c.entries[i], walked)
    free(found.walked)
    found.words.tiles = found.walked = walked
    c.tidy_size = found.size


cdef inline uint32_t _move_word(Found* found, uint32_t place, uint8_t* walked) noexcept nogil:
    cdef size_t size = 1 + found.walked[place]
    memcpy(walked + found.size, found.walked + place, size)
    found.size += size
    return found.size - size
