# The words that a rack makes, with their scores.

cimport cython
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from cpython.object cimport PyTypeObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ..base.codec cimport Codec, Rack
from ..base.pace cimport breathe
from ..graph.graph cimport MAX_WORD
from .scoring cimport face_value, lacking_places, tiles_at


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


cdef inline void count_tiles(const Rack* rack, int* held) noexcept:
    """Write how many the rack has of each of 256 tile numbers."""
    cdef int i
    memset(held, 0, 256 * sizeof(int))
    for i in range(rack.size - rack.blanks):
        held[rack.tiles[i]] += 1


cdef list score_words(Codec codec, const int* values, const Rack* rack, list words, bint only_best):
    """The words with their scores, highest first and otherwise in the order given."""
    cdef int[256] held
    cdef uint8_t[MAX_WORD] tiles
    cdef list scored = []
    cdef ScoredWord made
    cdef uint64_t blanks
    cdef int length, score, best = 0
    cdef Py_ssize_t done
    count_tiles(rack, held)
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
