# What `scored` lists, as lines of text. A stream of racks would spend most of its time on making
# a ScoredWord for each word, only to print it.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DATA, PyUnicode_DecodeUTF8
from libc.string cimport memcpy


cdef extern from "Python.h":
    bint is_ascii "PyUnicode_IS_ASCII"(object text)

ctypedef struct Line:
    const char* word  # in UTF-8, owned by its str
    int size, score

ctypedef struct Section:  # the lines of one score
    Py_ssize_t start  # at first, their bytes
    int ending_size
    char ending[12]  # a tab, the score and a line feed


cdef str score_lines(Codec codec, const int* values, const Rack* rack, list words, str label):
    """A line of `label`, word, tab and score for each, highest first and otherwise as given."""
    cdef Line* lines = <Line*>PyMem_Malloc(len(words) * sizeof(Line) + 1)
    cdef Section* sections = NULL
    cdef int best
    if lines == NULL:
        raise MemoryError()
    try:
        best = _score_each(codec, values, rack, words, lines)
        if (sections := <Section*>PyMem_Calloc(best + 1, sizeof(Section))) == NULL:
            raise MemoryError()
        return _by_score(lines, len(words), sections, best, label)
    finally:
        PyMem_Free(lines)
        PyMem_Free(sections)


cdef int _score_each(
    Codec codec, const int* values, const Rack* rack, list words, Line* lines
) except -1:
    """Fill in the lines, and return the highest score."""
    cdef int[256] held
    cdef uint8_t[MAX_WORD] tiles
    cdef int length, best = 0
    cdef uint64_t blanks
    cdef Py_ssize_t i
    count_tiles(rack, held)
    for i in range(len(words)):
        breathe(i)
        lines[i].size = _as_utf_8(<str>words[i], &lines[i].word)
        length = codec.encode(<str>words[i], tiles, MAX_WORD)
        blanks = lacking_places(held, tiles, length) if rack.blanks else 0
        lines[i].score = face_value(values, tiles, length, blanks)
        best = max(best, lines[i].score)
    return best


cdef inline Py_ssize_t _as_utf_8(str word, const char** text) except -1:
    """Point to a word's bytes, and return how many. Most words need no call for that."""
    cdef Py_ssize_t size = len(word)
    if is_ascii(word):
        text[0] = <char*>PyUnicode_DATA(word)
    else:
        text[0] = PyUnicode_AsUTF8AndSize(word, &size)
    return size


cdef str _by_score(const Line* lines, Py_ssize_t count, Section* sections, int best, str label):
    """A counting sort, straight into the text."""
    cdef Py_ssize_t i, label_size
    cdef const char* label_text = PyUnicode_AsUTF8AndSize(label, &label_size)
    cdef Section* section
    cdef char* at
    for i in range(count):
        section = sections + lines[i].score
        if not section.ending_size:
            _write_ending(section, lines[i].score)
        section.start += label_size + lines[i].size + section.ending_size
    cdef bytes text = PyBytes_FromStringAndSize(NULL, _place_sections(sections, best))
    for i in range(count):
        breathe(i)
        section = sections + lines[i].score
        at = PyBytes_AS_STRING(text) + section.start
        memcpy(at, label_text, label_size)
        memcpy(at + label_size, lines[i].word, lines[i].size)
        memcpy(at + label_size + lines[i].size, section.ending, section.ending_size)
        section.start += label_size + lines[i].size + section.ending_size
    return PyUnicode_DecodeUTF8(text, len(text), NULL)


cdef Py_ssize_t _place_sections(Section* sections, int best) noexcept:
    """Turn their sizes into their starts, and return the size of all."""
    cdef Py_ssize_t size = 0
    cdef int score
    for score in range(best, -1, -1):
        sections[score].start, size = size, size + sections[score].start
    return size


cdef inline void _write_ending(Section* section, int score) noexcept:
    cdef char* end = _write_number(section.ending + 1, score)
    section.ending[0], end[0] = ord("\t"), ord("\n")
    section.ending_size = end + 1 - <char*>section.ending


cdef char* _write_number(char* at, unsigned number) noexcept:
    """Write a number's digits, and return where they end."""
    if number >= 10:
        at = _write_number(at, number // 10)
    at[0] = ord("0") + number % 10
    return at + 1
