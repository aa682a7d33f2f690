# The words that a rack makes, with their scores.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.object cimport PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from ..base.codec cimport Codec, Rack
from ..base.pace cimport breathe
from ..graph.graph cimport MAX_WORD
from .scoring cimport face_value, lacking_places, tiles_at

cdef enum:
    SCORE_ROOM = 13  # characters for a tab, any int and a line feed


@cython.final
@cython.no_gc
@cython.freelist(1024)
cdef class ScoredWord:
    """A word, its score, and the tiles that blanks stood for, in the word's order."""

    cdef readonly str word
    cdef readonly int score
    cdef readonly tuple blanks

    __match_args__ = ("word", "score", "blanks")

    def __init__(self, str word not None, int score, blanks=()):
        if self.word is None:  # made once, and never changed
            self.word, self.score, self.blanks = word, score, tuple(blanks)

    def to_dict(self):
        """The fields as a plain dict, ready for JSON."""
        return {"word": self.word, "score": self.score, "blanks": list(self.blanks)}

    def _asdict(self):
        return {"word": self.word, "score": self.score, "blanks": self.blanks}

    def __reduce__(self):
        return ScoredWord, (self.word, self.score, self.blanks)

    def __eq__(self, other):
        if not isinstance(other, ScoredWord):
            return NotImplemented
        return (self.word, self.score, self.blanks) == (other.word, other.score, other.blanks)

    def __hash__(self):
        return hash((self.word, self.score, self.blanks))

    def __repr__(self):
        return f"ScoredWord(word={self.word!r}, score={self.score}, blanks={self.blanks!r})"


# Pickles name a class by this, and the public name will never move.
(<PyTypeObject*>ScoredWord).tp_name = b"dawg_solver.ScoredWord"


cdef list score_words(Codec codec, const int* values, const Rack* rack, list words, bint only_best):
    """The words with their scores, highest first and otherwise in the order given."""
    cdef int[256] held
    cdef uint8_t[MAX_WORD] tiles
    cdef list scored = []
    cdef ScoredWord made
    cdef uint64_t blanks
    cdef int i, length, score, best = 0
    cdef Py_ssize_t done
    memset(held, 0, sizeof(held))
    for i in range(rack.size - rack.blanks):
        held[rack.tiles[i]] += 1
    for done in range(len(words)):
        breathe(done)
        length = codec.encode(<str>words[done], tiles, MAX_WORD)
        blanks = lacking_places(held, tiles, length) if rack.blanks else 0
        score = face_value(values, tiles, length, blanks)
        if only_best and score < best:
            continue
        if only_best and score > best:
            scored = []
        best = max(best, score)
        made = ScoredWord.__new__(ScoredWord)
        made.word, made.score = <str>words[done], score
        made.blanks = tiles_at(codec, tiles, blanks) if blanks else ()
        scored.append(made)
    return scored if only_best else _highest_first(scored, best)


cdef list _highest_first(list scored, int best):
    """A counting sort. No score is negative, or above `best`."""
    cdef list ranked = PyList_New(len(scored))
    cdef Py_ssize_t* starts = <Py_ssize_t*>PyMem_Calloc(best + 2, sizeof(Py_ssize_t))
    cdef Py_ssize_t i, behind
    if starts == NULL:
        raise MemoryError()
    for i in range(len(scored)):
        starts[best - (<ScoredWord>scored[i]).score + 1] += 1
    for behind in range(best):
        starts[behind + 1] += starts[behind]
    for i in range(len(scored)):
        word = scored[i]
        behind = best - (<ScoredWord>word).score
        Py_INCREF(word)
        PyList_SET_ITEM(ranked, starts[behind], word)
        starts[behind] += 1
    PyMem_Free(starts)
    return ranked


def scored_lines(list words not None, str label not None):
    """A line of `label`, word, tab and score for each word. Python takes ten times as long."""
    cdef Py_ssize_t label_size, size, room = 0
    cdef const char* label_text = PyUnicode_AsUTF8AndSize(label, &label_size)
    cdef const char* text
    cdef ScoredWord word
    for item in words:
        if type(item) is not ScoredWord:
            raise TypeError(f"expected a ScoredWord, not {type(item).__name__}")
        PyUnicode_AsUTF8AndSize((<ScoredWord>item).word, &size)
        room += label_size + size + SCORE_ROOM
    cdef bytes lines = PyBytes_FromStringAndSize(NULL, room)
    cdef char* start = PyBytes_AS_STRING(lines)
    cdef char* end = start
    for word in words:
        text = PyUnicode_AsUTF8AndSize(word.word, &size)
        memcpy(end, label_text, label_size)
        memcpy(end + label_size, text, size)
        end += label_size + size
        end[0] = ord("\t")
        end = _write_number(end + 1, word.score)
        end[0] = ord("\n")
        end += 1
    return PyUnicode_DecodeUTF8(start, end - start, NULL)


cdef char* _write_number(char* at, unsigned number) noexcept:
    """Write a number's digits, and return where they end."""
    if number >= 10:
        at = _write_number(at, number // 10)
    at[0] = ord("0") + number % 10
    return at + 1
