# The words of some lengths as ready strings, which is most of what an aid saves and of its memory.

from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from ..base.limits cimport MAX_WORD, MAX_WORDS
from ..base.pace cimport breathe, end_pace
from ..graph.found cimport Found, start_found

cdef enum:
    WORD_STEPS = 24  # to list a word and make its string
    TEXT_BYTES = 104  # about the most that a kept str takes, besides two bytes a tile


cdef class WordTexts(Aid):
    """By itself it lists the words under a prefix. Subclasses can also search them."""

    def __cinit__(self, int shortest, int longest, *_):
        self.shortest, self.longest = shortest, longest

    cdef int plan(self, Index index) except -1:
        self.count = sum([index.count(n) for n in range(self.shortest, self.longest + 1)])
        self.memory = _text_bytes(index, self.shortest, self.longest)
        self.build_steps, self.query_steps = self.count * WORD_STEPS, 16
        return 0

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef size_t text_bytes = _text_bytes(index, self.shortest, self.longest)
        cdef uint8_t[MAX_WORD + 1] word
        cdef Py_ssize_t own_bytes
        cdef Found found
        start_found(&found)
        try:
            walk_below(
                index._graph.arcs, &index._graph.root, word, 0, self.shortest, self.longest,
                MAX_WORDS, &found,
            )
            end_pace(&found.pace)
            if (own_bytes := self.fill(found.data, budget - text_bytes)) < 0:
                return False
            self.texts = _shared_texts(index, found.data, self.count)
            self.memory = text_bytes + own_bytes
            return True
        finally:
            free(found.data)

    cdef Py_ssize_t fill(self, const uint8_t* words, size_t budget) except -2:
        return 0


cdef inline void share_texts(PyObject** items, PyObject** texts, Py_ssize_t count) noexcept:
    """Fill items of a new list."""
    cdef PyObject* text
    cdef Py_ssize_t i
    for i in range(count):
        text = items[i] = texts[i]
        Py_INCREF(<object>text)


cdef Py_ssize_t _text_bytes(Index index, int shortest, int longest) except -1:
    """What one more aid needs for the text of the words of these lengths."""
    cdef Py_ssize_t total = 0
    for length in range(shortest, longest + 1):
        new = 0 if length in index._texts else TEXT_BYTES + 2 * length
        total += index.count(length) * (sizeof(PyObject*) + new)
    return total


cdef list _shared_texts(Index index, const uint8_t* words, Py_ssize_t count):
    """The text of these words, which are all the lexicon's words of some lengths."""
    cdef list known = [index._texts.get(length, []) for length in range(MAX_WORD + 1)]
    cdef Py_ssize_t[MAX_WORD + 1] used
    cdef list alike, texts = []
    cdef Py_ssize_t i
    memset(used, 0, sizeof(used))
    for i in range(count):
        breathe(i)
        alike = known[words[0]]
        if used[words[0]] == len(alike):
            alike.append(index._codec.decode(words + 1, words[0]))
        texts.append(alike[used[words[0]]])
        used[words[0]] += 1
        words += 1 + words[0]
    index._texts.update({length: alike for length, alike in enumerate(known) if alike})
    return texts
