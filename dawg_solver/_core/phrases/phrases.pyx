"""Finds the multisets of words that use all the tiles of a text, one at a time.

It tries one word, then two, and so on. Words are chosen in the order of their numbers, which finds
each phrase once and in order. Each choice narrows the list of words that still fit, and the last
word is looked up by its tiles.

That order leaves awkward tiles to the end, and so is slow to see that a choice is hopeless. Before
going deep, `_solvable` therefore looks for any phrase at all, placing the rarest tile first,
and dropping the words that word_bound.pxi shows to be of no use.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from ..base.limits cimport MAX_RACK, MAX_WORD
from ..base.pace cimport STEPS_BETWEEN_SIGNALS, Pace, end_pace, start_pace, tick
from .packed_words cimport (
    NO_WORD, Counts, Words, counts_of, field_of, rarest_kind, subtract, tiles_in, word_with
)
from .word_list cimport WordList, make_room, sift, stopped

from _thread import RLock

include "packing.pxi"
include "word_bound.pxi"
include "short_phrase.pxi"

cdef enum:
    FEW_CHOICES = 24  # so few that trying them costs less than `_solvable`
    MANY_CHOICES = 100  # so many that pricing them pays
    PHRASE_STEPS = 32  # the cost of handing over a phrase

ctypedef struct Step:  # the choice of one word
    Counts rest  # the tiles for this word and those after it
    int size  # how many tiles that is
    int left  # how many words
    WordList choices  # the words that fit; with two words left, only those for the longer
    uint32_t at  # the choice to try next
    uint32_t word  # the one last made

ctypedef struct Search:
    const Words* words
    Pace pace
    int depth  # the step at work, or 0 before starting on phrases of one word more
    int length, most  # words in a phrase: now, and at most
    ShortSearch short_search
    uint8_t* prices  # a byte for each word, for `price_choices`
    Step steps[MAX_RACK + 1]  # the first just lists every word, and the phrase follows


cdef inline uint32_t _at_least(const Words* words, const Step* step, int length) noexcept nogil:
    """How many of a step's choices have this many tiles or more."""
    cdef uint32_t end = words.at_least[min(max(length, 0), MAX_WORD + 1)]
    cdef uint32_t half, low = 0, count = step.choices.count
    while count > 1:
        half = count // 2
        low += half * (step.choices.items[low + half - 1] < end)
        count -= half
    return low + (count > 0 and step.choices.items[low] < end)


cdef inline void _take(const Words* words, Step* step, uint32_t word) noexcept nogil:
    """Choose a word, and work out what that leaves for the next step."""
    subtract(words, &step.rest, word, &step[1].rest)
    step.word = word
    step[1].size, step[1].left = step.size - words.lengths[word], step.left - 1


cdef bint _narrow(Search* s, Step* step, uint32_t start, const Counts* earlier) noexcept nogil:
    """List a step's choices, from number `start` on in the step before. Says if there is hope.

    Earlier choices are listed too if they fit the tiles `earlier`, unless that is NULL.
    """
    cdef const Words* words = s.words
    cdef const Step* parent = step - 1
    cdef int longest = words.lengths[parent.choices.items[start if earlier == NULL else 0]]
    cdef int least = step.size - (step.left - 1) * longest
    cdef int most = step.size - (step.left - 1) * words.shortest
    if least > longest or most < words.shortest:
        return False
    if step.left == 2:
        least = (step.size + 1) // 2
    cdef uint32_t first = _at_least(words, parent, most + 1), end = _at_least(words, parent, least)
    if not make_room(&step.choices, end, &s.pace):
        return False
    if earlier != NULL:
        sift(words, earlier, &parent.choices, first, min(start, end), &step.choices)
    sift(words, &step.rest, &parent.choices, max(start, first), end, &step.choices)
    step.at = 0
    s.pace.steps += end // 2
    if not step.choices.count or words.lengths[step.choices.items[0]] * step.left < step.size:
        return False
    return step.left == 2 or _covers(words, step)


cdef bint _covers(const Words* words, const Step* step) noexcept nogil:
    """Whether each tile that is left is in one of the choices."""
    cdef uint64_t lacking
    cdef uint32_t i
    cdef int lane
    for lane in range(words.lanes):
        lacking, i = tiles_in(words, step.rest.lanes[lane], lane), step.choices.count
        while lacking and i:
            i -= 1
            lacking &= ~tiles_in(words, counts_of(words, step.choices.items[i])[lane], lane)
        if lacking:
            return False
    return True


cdef bint _solvable(Search* s, Step* step) noexcept nogil:
    """Whether a step's choices make any phrase of 3 or more words. Overwrites later steps."""
    cdef const Words* words = s.words
    cdef int kind = rarest_kind(words, &step.rest), lane = words.places[kind] >> 6
    cdef uint64_t field = field_of(words, kind)
    cdef uint32_t i, word
    cdef Counts earlier
    cdef Prices priced = Prices(words.lengths, words.lengths[step.choices.items[0]], step.size)
    if step.left > 3 and step.choices.count > MANY_CHOICES:
        price_choices(words, &step.rest, step.left, &step.choices, s.prices, &priced, &s.pace)
    if step.left <= SHORT:
        return step.choices.count > 0 and has_short_phrase(
            &s.short_search, &step.choices, &priced, &step.rest, step.size, step.left
        )
    for i in range(step.choices.count):
        word = step.choices.items[i]
        if counts_of(words, word)[lane] & field:
            _take(words, step, word)
            earlier = step[1].rest
            earlier.lanes[lane] &= ~field  # earlier words with that tile have had their turn
            if _narrow(s, step + 1, i, &earlier) and _solvable(s, step + 1):
                return True
            if stopped(&s.pace) or tick(&s.pace, 16):
                break
    return False


cdef bint _enter(Search* s, Step* step, uint32_t start) noexcept nogil:
    """Prepare a step that has two or more words left, and say whether it is worth trying."""
    if not _narrow(s, step, start, NULL):
        return False
    return step.left == 2 or step.choices.count <= FEW_CHOICES or _solvable(s, step)


cdef bint _advance(Search* s) noexcept nogil:
    """Put the next phrase in the steps' `word`s, unless the search is over or must stop.

    After a stop it can be called again, and takes up the same choice.
    """
    cdef const Words* words = s.words
    cdef Step* step
    cdef bint hopeful
    while not (stopped(&s.pace) or tick(&s.pace, 4)):
        step = &s.steps[s.depth]
        if s.depth == 0:
            if s.length >= s.most:
                return False
            step[1].rest, step[1].size, step[1].left = step.rest, step.size, s.length + 1
            hopeful = s.length == 0 or _enter(s, step + 1, 0)
            s.length += not stopped(&s.pace)
            step[1].at = 0
        elif step.left == 1:  # `at` is a word's number here
            step.word = word_with(words, &step.rest, step.at)
            step.at = step.word + 1
            if step.word != NO_WORD:
                return True
            s.depth -= 1
            continue
        elif step.at == step.choices.count or (
            words.lengths[step.choices.items[step.at]] * step.left < step.size
        ):
            s.depth -= 1
            continue
        else:
            _take(words, step, step.choices.items[step.at])
            if step.left == 2:
                hopeful, step[1].at = True, step.word
            else:
                hopeful = _enter(s, step + 1, step.at)
            step.at += not stopped(&s.pace)
        s.depth += hopeful and not stopped(&s.pace)
    return False


@cython.final
cdef class PhraseIterator:
    """The phrases of a text. Threads may share one: each phrase goes to one of them."""

    cdef PackedWords _packed
    cdef Search _search
    cdef object _lock
    cdef bint _busy
    cdef long long _steps_with_gil  # over many short calls, as when `list` is making them

    def __cinit__(self, PackedWords packed not None, int max_words):
        cdef Step* everything = &self._search.steps[0]
        cdef uint32_t word
        self._packed, self._lock, self._search.words = packed, RLock(), &packed.words
        self._search.short_search.words = &packed.words
        self._search.short_search.pace = &self._search.pace
        if packed.words.count:
            self._search.most = min(max_words, packed.words.size // packed.words.shortest)
        if not make_room(&everything.choices, packed.words.count, &self._search.pace):
            raise MemoryError()
        self._search.prices = <uint8_t*>malloc(packed.words.count + 1)
        if self._search.prices == NULL:
            raise MemoryError()
        everything.rest, everything.size = packed.words.text, packed.words.size
        everything.choices.count = packed.words.count
        for word in range(everything.choices.count):
            everything.choices.items[word] = word

    def __dealloc__(self):
        cdef int depth
        for depth in range(MAX_RACK + 1):
            free(self._search.steps[depth].choices.items)
        free(self._search.prices)
        free_short_search(&self._search.short_search)

    def __iter__(self):
        return self

    def __next__(self):
        with self._lock:
            if self._busy:
                raise RuntimeError("a signal handler may not use the iterator that it interrupted")
            self._busy = True
            try:
                return self._next()
            finally:
                self._busy = False

    cdef tuple _next(self):
        cdef Search* s = &self._search
        cdef int depth
        start_pace(&s.pace)
        if self._steps_with_gil > STEPS_BETWEEN_SIGNALS:
            self._steps_with_gil = s.pace.next_pause = 0
        cdef bint found = _advance(s)
        end_pace(&s.pace)
        self._steps_with_gil += s.pace.steps + PHRASE_STEPS
        if not found:
            raise StopIteration
        return tuple([self._packed.texts[s.steps[depth + 1].word] for depth in range(s.length)])
