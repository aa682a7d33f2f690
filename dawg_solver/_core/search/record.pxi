# The base of the records that queries give. Each extension that has one includes its own copy.

from _collections_abc import Sequence  # `os` has loaded this, but not `collections.abc`
from cpython.object cimport PyTypeObject


cdef class Record:
    """Like a named tuple, it is immutable and it unpacks. A subclass has `_fields` and `values`."""

    cdef tuple values(self):
        raise NotImplementedError

    def to_dict(self):
        """The fields as a plain dict, ready for JSON."""
        return self._asdict()

    def _asdict(self):
        return dict(zip(self._fields, self.values()))

    def __iter__(self):
        return iter(self.values())

    def __len__(self):
        return len(self._fields)

    def __getitem__(self, place):
        return self.values()[place]

    def __reduce__(self):
        return type(self), self.values()

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        return self.values() == (<Record>other).values()

    def __hash__(self):
        return hash(self.values())

    def __repr__(self):
        fields = [f"{name}={value!r}" for name, value in self._asdict().items()]
        return f"{type(self).__name__}({', '.join(fields)})"


cdef int publish(type kind, const char* name) except -1:
    """Give a record its public name, by which pickles know it, since that will never move."""
    (<PyTypeObject*>kind).tp_name = name
    Sequence.register(kind)  # so that pandas takes its fields as columns
    return 0
