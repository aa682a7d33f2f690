# Offers each spelling of a word, those that agree with what was typed first.
#
# A *mark* is a character that filing changes or drops: an accent, an apostrophe, a final letter.
# Plain typing stands for any variant, so a spelling *agrees* if it has every mark that was typed.
# Words come heaviest first, and no spelling stands before its word's place. So the search can stop
# as soon as enough spellings are *settled*: they agree, and stand in that very place.

cimport cython
from libc.math cimport INFINITY, NAN, isnan

from ..base.codec cimport Codec
from ..graph.graph cimport Columns

cdef enum Fit:  # of a spelling to the text, best first
    SAME
    SAME_BUT_FOR_CASE
    STARTS_WITH_CAPITALS  # those that were typed
    STARTS
    AGREES
    DIFFERS

cdef enum:
    MAX_KNOWN = 4096  # characters whose filing is remembered


@cython.final
@cython.internal
cdef class Spellings:
    """A lexicon's spellings with their weights, and the rules by which to compare them."""

    cdef list joined  # by rank
    cdef dict lighter  # by rank, the weights of all but the first
    cdef bytearray several  # by rank, whether there are such
    cdef object _file, _composed
    cdef dict _known
    cdef bint _turkish

    def __cinit__(self, Columns stored not None, Codec codec not None):
        from unicodedata import normalize

        self.joined, self.lighter = stored.spellings, stored.spelling_weights
        self.several = bytearray(len(self.joined))
        for rank in self.lighter:
            self.several[rank] = 1
        self._file, self._composed, self._known = codec.normalize, normalize, {}
        self._turkish = codec.normalize("i") == "İ"

    cdef str tidied(self, str text):
        return text if text.isascii() else self._composed("NFC", text)

    cdef str lowered(self, str tidy):
        """Text that is `tidied`, in lower case and with one kind of apostrophe."""
        if self._turkish:
            tidy = tidy.replace("I", "ı")
        if tidy.isascii():
            return tidy.lower()
        return tidy.replace("İ", "i").lower().replace("ς", "σ").replace("’", "'").replace("ʼ", "'")

    cdef set marks(self, str lower):
        """Each mark of a text, with the number of filed characters before it. None for none."""
        cdef set marks = None
        cdef Py_ssize_t place = 0
        cdef str character, filed
        for character in lower:
            if (known := self._known.get(character)) is None:
                filed = self._file(character)
                known = len(filed), self.lowered(filed) != character
                if len(self._known) < MAX_KNOWN:
                    self._known[character] = known
            if (<tuple>known)[1]:
                marks = marks or set()
                marks.add((place, character))
            place += <Py_ssize_t>(<tuple>known)[0]
        return marks


@cython.final
@cython.internal
cdef class Offers:
    """The spellings that answer one question. `bounds` are those on their weights, or None."""

    cdef Spellings _spellings
    cdef str _text, _lower
    cdef set _marks
    cdef bint _completing
    cdef tuple _bounds
    cdef Py_ssize_t _wanted, _spare  # the latter counts those that differ, in their word's place
    cdef list found
    cdef dict _places  # by index in `found`, where that does not stand just as its word would

    cdef inline bint is_plain(self, uint32_t rank) noexcept:
        """Whether this word's one spelling is settled, so that it may go straight to `found`."""
        if self._marks is not None or self._bounds is not None:
            return False
        return not (<char*>self._spellings.several)[rank]

    cdef bint needs(self, uint32_t rank) except -1:
        """False if this word is known to add nothing."""
        if self._spare < self._wanted:
            return True
        cdef Spellings spellings = self._spellings
        cdef str lower = spellings.lowered(spellings.tidied(spellings.joined[rank]))
        for mark in self._marks:
            if (<tuple>mark)[1] not in lower:
                return not lower
        return True

    cdef Py_ssize_t add(self, Suggestion word) except -1:
        """Add the spellings of a word that comes with its first, and say how many are settled."""
        cdef tuple lighter = self._spellings.lighter.get(word._rank)
        if lighter is not None:
            return self._add_several(word, lighter)
        if self._bounds is not None and not self._allows(word._weight):
            return 0
        if self._marks is not None and not self._agrees(self._lowered(word.spelling), word):
            return self._put(word, DIFFERS, _heft(word), _heft(word))
        self.found.append(word)
        return 1

    cdef Py_ssize_t _add_several(self, Suggestion word, tuple lighter) except -1:
        """The one that fits best leads the others that agree, which never pass it."""
        cdef list rows = []
        cdef set seen = set()
        cdef Suggestion each
        cdef Py_ssize_t settled = 0
        cdef double weight, place, top = -INFINITY
        cdef int fit, best = DIFFERS
        spellings = (<str>self._spellings.joined[word._rank]).split("\t")
        for spelling, weight in zip(spellings, (_heft(word), *lighter)):
            if not _is_new(self._spellings.tidied(spelling), seen):
                continue  # it looks just like a heavier one
            weight = min(weight, _heft(word))
            each = make_suggestion(
                word.word, spelling, weight if weight > -INFINITY else NAN, word.distance,
                word._note, word._rank,
            )
            if self._bounds is None or self._allows(each._weight):
                fit = self._fit(each)
                best = min(best, fit)
                rows.append((fit, len(rows), each))
        for fit, _, each in rows:
            if fit <= (STARTS if STARTS_WITH_CAPITALS <= best <= STARTS else AGREES):
                top = max(top, _heft(each))
        for number, (fit, _, each) in enumerate(sorted(rows)):
            if fit == DIFFERS:
                place = _heft(each)
            else:
                place = min(_heft(each), top) if number else top
            settled += self._put(each, fit, place, _heft(word))
        return settled

    cdef int _put(self, Suggestion each, int fit, double place, double words_place) except -1:
        """Add a spelling that stands where the weight `place` would, and say if it is settled."""
        if self._places is None:
            self._places = {}
        self._places[len(self.found)] = each.distance, fit == DIFFERS, -place, each._rank
        self.found.append(each)
        self._spare += fit == DIFFERS and place == words_place
        return fit != DIFFERS and place == words_place

    cdef inline str _lowered(self, str spelling):
        return self._spellings.lowered(self._spellings.tidied(spelling))

    cdef bint _agrees(self, str lower, Suggestion each) except -1:
        """After an edit a mark may have moved, so then it counts wherever it is."""
        for mark in self._marks:
            if (<tuple>mark)[1] not in lower:
                return False
        return each.distance or self._marks <= (self._spellings.marks(lower) or set())

    cdef int _fit(self, Suggestion each) except -1:
        cdef str tidy = self._spellings.tidied(each.spelling)
        cdef str lower = self._spellings.lowered(tidy)
        if lower == self._lower:
            return SAME if tidy == self._text else SAME_BUT_FOR_CASE
        if self._completing and lower.startswith(self._lower):
            if tidy.startswith(self._text) and _has_capitals(self._text):
                return STARTS_WITH_CAPITALS
            return STARTS
        return AGREES if self._marks is None or self._agrees(lower, each) else DIFFERS

    cdef bint _allows(self, double weight) except -1:
        least, most = self._bounds
        if isnan(weight):
            return least is None
        return (least is None or weight >= least) and (most is None or weight <= most)

    cdef list first(self):
        """As many as are wanted, in order."""
        cdef Suggestion each
        cdef list rows = []
        if self._places is None:
            return self.found
        for each in self.found:
            place = self._places.get(len(rows)) or (each.distance, False, -_heft(each), each._rank)
            rows.append((place, len(rows), each))
        rows.sort()
        return [row[2] for row in rows[:self._wanted]]


cdef bint _has_capitals(str text) except -1:
    """A text that is all in capitals says nothing of case."""
    return text != text.lower() and not (len(text) > 1 and text.isupper())


cdef inline double _heft(Suggestion each) noexcept:
    return -INFINITY if isnan(each._weight) else each._weight


cdef Offers offers_for(
    Spellings spellings, str text, bint completing, tuple bounds, Py_ssize_t wanted
):
    cdef Offers offers = Offers.__new__(Offers)
    offers._spellings, offers._text = spellings, spellings.tidied(text)
    offers._lower = spellings.lowered(offers._text)
    offers._marks = spellings.marks(offers._lower)
    offers._completing, offers._bounds, offers._wanted = completing, bounds, wanted
    offers.found = []
    return offers
