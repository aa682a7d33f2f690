# The record that `complete` and `similar` give.

cimport cython
from cpython.object cimport PyTypeObject
from libc.math cimport NAN, isnan


@cython.final
@cython.no_gc
@cython.freelist(32)
cdef class Suggestion:
    """A word, its heaviest spelling, its weight, and its distance from what was typed."""

    cdef readonly str word, spelling
    cdef readonly int distance
    cdef double _weight  # NaN for none

    __match_args__ = ("word", "spelling", "weight", "distance")

    def __init__(self, str word not None, str spelling=None, weight=None, int distance=0):
        if self.word is not None:  # not __cinit__, whose arguments would slow every search
            raise AttributeError("a Suggestion cannot be changed")
        self.word, self.spelling = word, word if spelling is None else spelling
        self._weight, self.distance = NAN if weight is None else <double>weight, distance

    @property
    def weight(self):
        return None if isnan(self._weight) else self._weight

    cdef tuple _fields(self):
        return self.word, self.spelling, self.weight, self.distance

    def to_dict(self):
        """The fields as a plain dict, ready for JSON."""
        return dict(zip(self.__match_args__, self._fields()))

    def __reduce__(self):
        return Suggestion, self._fields()

    def __eq__(self, other):
        if not isinstance(other, Suggestion):
            return NotImplemented
        return self._fields() == (<Suggestion>other)._fields()

    def __hash__(self):
        return hash(self._fields())

    def __repr__(self):
        fields = [f"{name}={value!r}" for name, value in self.to_dict().items()]
        return f"Suggestion({', '.join(fields)})"


# Pickles name a class by this, and the public name will never move.
(<PyTypeObject*>Suggestion).tp_name = b"dawg_solver.Suggestion"
