# Scores the words that a rack makes, at face value, spending real tiles before blanks.

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memset

from ..base.codec cimport Codec, Rack
from ..graph.graph cimport MAX_WORD
from ..base.pace cimport breathe


@cython.final
@cython.no_gc
cdef class ScoredWord:
    """A word, its score, and the tiles that blanks stood for, in the word's order."""

    cdef readonly str word
    cdef readonly int score
    cdef readonly tuple blanks

    __match_args__ = ("word", "score", "blanks")

    def __cinit__(self, str word not None, int score, blanks=()):
        self.word, self.score, self.blanks = word, score, tuple(blanks)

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


cdef list score_words(Codec codec, const int* values, const Rack* rack, list words, bint only_best):
    cdef int[256] held
    cdef uint8_t[MAX_WORD] tiles, lacking
    cdef dict by_score = {}
    cdef list ranked = []
    cdef int i, length, score, blanks, best = 0
    cdef Py_ssize_t done
    memset(held, 0, sizeof(held))
    for i in range(rack.size - rack.blanks):
        held[rack.tiles[i]] += 1
    for done, word in enumerate(words):
        breathe(done)
        length = codec.encode(word, tiles, MAX_WORD)
        score = blanks = 0
        for i in range(length):
            held[tiles[i]] -= 1
            lacking[blanks] = tiles[i]
            blanks += held[tiles[i]] < 0
            score += values[tiles[i]] * (held[tiles[i]] >= 0)
        for i in range(length):
            held[tiles[i]] += 1
        if only_best and score < best:
            continue
        best = max(best, score)
        stood_for = tuple([codec.alphabet[lacking[i] - 1] for i in range(blanks)]) if blanks else ()
        if (alike := by_score.get(score)) is None:
            alike = by_score[score] = []
        (<list>alike).append(ScoredWord(word, score, stood_for))
    if only_best:
        return by_score.get(best, ranked)
    for key in sorted(by_score, reverse=True):
        ranked += by_score[key]
    return ranked
