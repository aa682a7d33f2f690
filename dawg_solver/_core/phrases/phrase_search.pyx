"""Finds the multisets of words that use all the tiles of a text, one at a time.

It tries one word, then two, and so on. Words are chosen in the order of their numbers, which finds
each phrase once and in order. Each choice narrows the list of words that still fit, and the last
word is looked up by its tiles.

That order leaves awkward tiles to the end, and so is slow to see that a choice is hopeless. Before
going deep, `_solvable` therefore looks for any phrase at all, placing the rarest tile first,
and dropping the words that word_bound.pyx shows to be of no use.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from ..graph.graph cimport MAX_RACK, MAX_WORD
from ..base.pace cimport STEPS_BETWEEN_SIGNALS, Pace, end_pace, start_pace, tick
from .short_phrase cimport SHORT, Shelves, free_shelves, has_short_phrase
from .stock cimport (
    NO_WORD, Counts, Stock, Words, counts_of, field_of, rarest_kind, subtract, tiles_in, word_with
)
from .word_bound cimport Scales, weigh_choices
from .word_list cimport WordList, make_room, sift, stopped

from _thread import RLock

cdef enum:
    FEW_CHOICES = 24  # so few that trying them costs less than `_solvable`
    MANY_CHOICES = 100  # so many that weighing them pays
    PHRASE_STEPS = 32  # the cost of handing over a phrase

ctypedef struct Level:  # the choice of one word
    Counts rest  # the tiles for this word and those after it
    int size  # how many tiles that is
    int left  # how many words
    WordList choices  # the words that fit; with two words left, only those for the longer
    uint32_t at  # the choice to try next
    uint32_t word  # the one last made

ctypedef struct Search:
    const Words* words
    Pace pace
    int depth  # the level at work, or 0 before starting on phrases of one word more
    int length, most  # words in a phrase: now, and at most
    Shelves shelves
    uint8_t* weights  # a byte for each word, for `weigh_choices`
    Level levels[MAX_RACK + 1]  # the first just lists every word, and the phrase follows


cdef inline uint32_t _at_least(const Words* words, const Level* level, int length) noexcept nogil:
    """How many of a level's choices have this many tiles or more."""
    cdef uint32_t end = words.at_least[min(max(length, 0), MAX_WORD + 1)]
    cdef uint32_t half, low = 0, count = level.choices.count
    while count > 1:
        half = count // 2
        low += half * (level.choices.items[low + half - 1] < end)
        count -= half
    return low + (count > 0 and level.choices.items[low] < end)


cdef inline void _take(const Words* words, Level* level, uint32_t word) noexcept nogil:
    """Choose a word, and work out what that leaves for the next level."""
    subtract(words, &level.rest, word, &level[1].rest)
    level.word = word
    level[1].size, level[1].left = level.size - words.lengths[word], level.left - 1


cdef bint _narrow(Search* s, Level* level, uint32_t start, const Counts* earlier) noexcept nogil:
    """List a level's choices, from number `start` on in the level before. Says if there is hope.

    Earlier choices are listed too if they fit the tiles `earlier`, unless that is NULL.
    """
    cdef const Words* words = s.words
    cdef const Level* parent = level - 1
    cdef int longest = words.lengths[parent.choices.items[start if earlier == NULL else 0]]
    cdef int least = level.size - (level.left - 1) * longest
    cdef int most = level.size - (level.left - 1) * words.shortest
    if least > longest or most < words.shortest:
        return False
    if level.left == 2:
        least = (level.size + 1) // 2
    cdef uint32_t first = _at_least(words, parent, most + 1), end = _at_least(words, parent, least)
    if not make_room(&level.choices, end, &s.pace):
        return False
    if earlier != NULL:
        sift(words, earlier, &parent.choices, first, min(start, end), &level.choices)
    sift(words, &level.rest, &parent.choices, max(start, first), end, &level.choices)
    level.at = 0
    s.pace.steps += end // 2
    if not level.choices.count or words.lengths[level.choices.items[0]] * level.left < level.size:
        return False
    return level.left == 2 or _covers(words, level)


cdef bint _covers(const Words* words, const Level* level) noexcept nogil:
    """Whether each tile that is left is in one of the choices."""
    cdef uint64_t lacking
    cdef uint32_t i
    cdef int lane
    for lane in range(words.lanes):
        lacking, i = tiles_in(words, level.rest.lanes[lane], lane), level.choices.count
        while lacking and i:
            i -= 1
            lacking &= ~tiles_in(words, counts_of(words, level.choices.items[i])[lane], lane)
        if lacking:
            return False
    return True


cdef bint _solvable(Search* s, Level* level) noexcept nogil:
    """Whether a level's choices make any phrase of 3 or more words. Overwrites later levels."""
    cdef const Words* words = s.words
    cdef int kind = rarest_kind(words, &level.rest), lane = words.places[kind] >> 6
    cdef uint64_t field = field_of(words, kind)
    cdef uint32_t i, word
    cdef Counts earlier
    cdef Scales scales = Scales(words.lengths, words.lengths[level.choices.items[0]], level.size)
    if level.left > 3 and level.choices.count > MANY_CHOICES:
        weigh_choices(words, &level.rest, level.left, &level.choices, s.weights, &scales, &s.pace)
    if level.left <= SHORT:
        return level.choices.count > 0 and has_short_phrase(
            &s.shelves, &level.choices, &scales, &level.rest, level.size, level.left
        )
    for i in range(level.choices.count):
        word = level.choices.items[i]
        if counts_of(words, word)[lane] & field:
            _take(words, level, word)
            earlier = level[1].rest
            earlier.lanes[lane] &= ~field  # earlier words with that tile have had their turn
            if _narrow(s, level + 1, i, &earlier) and _solvable(s, level + 1):
                return True
            if stopped(&s.pace) or tick(&s.pace, 16):
                break
    return False


cdef bint _enter(Search* s, Level* level, uint32_t start) noexcept nogil:
    """Prepare a level that has two or more words left, and say whether it is worth trying."""
    if not _narrow(s, level, start, NULL):
        return False
    return level.left == 2 or level.choices.count <= FEW_CHOICES or _solvable(s, level)


cdef bint _advance(Search* s) noexcept nogil:
    """Put the next phrase in the levels' `word`s, unless the search is over or must stop.

    After a stop it can be called again, and takes up the same choice.
    """
    cdef const Words* words = s.words
    cdef Level* level
    cdef bint hopeful
    while not (stopped(&s.pace) or tick(&s.pace, 4)):
        level = &s.levels[s.depth]
        if s.depth == 0:
            if s.length >= s.most:
                return False
            level[1].rest, level[1].size, level[1].left = level.rest, level.size, s.length + 1
            hopeful = s.length == 0 or _enter(s, level + 1, 0)
            s.length += not stopped(&s.pace)
            level[1].at = 0
        elif level.left == 1:  # `at` is a word's number here
            level.word = word_with(words, &level.rest, level.at)
            level.at = level.word + 1
            if level.word != NO_WORD:
                return True
            s.depth -= 1
            continue
        elif level.at == level.choices.count or (
            words.lengths[level.choices.items[level.at]] * level.left < level.size
        ):
            s.depth -= 1
            continue
        else:
            _take(words, level, level.choices.items[level.at])
            if level.left == 2:
                hopeful, level[1].at = True, level.word
            else:
                hopeful = _enter(s, level + 1, level.at)
            level.at += not stopped(&s.pace)
        s.depth += hopeful and not stopped(&s.pace)
    return False


@cython.final
cdef class PhraseIterator:
    """The phrases of a text. Threads may share one: each phrase goes to one of them."""

    cdef Stock _stock
    cdef Search _search
    cdef object _lock
    cdef bint _busy
    cdef long long _steps_with_gil  # over many short calls, as when `list` is making them

    def __cinit__(self, Stock stock not None, int max_words):
        cdef Level* everything = &self._search.levels[0]
        cdef uint32_t word
        self._stock, self._lock, self._search.words = stock, RLock(), &stock.words
        self._search.shelves.words, self._search.shelves.pace = &stock.words, &self._search.pace
        if stock.words.count:
            self._search.most = min(max_words, stock.words.size // stock.words.shortest)
        if not make_room(&everything.choices, stock.words.count, &self._search.pace):
            raise MemoryError()
        self._search.weights = <uint8_t*>malloc(stock.words.count + 1)
        if self._search.weights == NULL:
            raise MemoryError()
        everything.rest, everything.size = stock.words.text, stock.words.size
        everything.choices.count = stock.words.count
        for word in range(everything.choices.count):
            everything.choices.items[word] = word

    def __dealloc__(self):
        cdef int depth
        for depth in range(MAX_RACK + 1):
            free(self._search.levels[depth].choices.items)
        free(self._search.weights)
        free_shelves(&self._search.shelves)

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
        return tuple([self._stock.texts[s.levels[depth + 1].word] for depth in range(s.length)])
