# A collector runs inside a walk, where it may lack the GIL and cannot raise.

cdef class Asker(Collector):
    """Calls Python from a walk. After a failure it calls nothing more, and `check` raises."""

    cdef bint _failed
    cdef object _error  # why, unless memory ran out

    cdef int ask(
        self, PyObject* function, const uint8_t* word, int length, const uint8_t* other, int size
    ) noexcept with gil:
        """What a function makes of the tile numbers of one word, or two if `other` is not NULL."""
        if self._has_failed():
            return 0
        try:
            if other == NULL:
                return (<object>function)((<char*>word)[:length])
            return (<object>function)((<char*>word)[:length], (<char*>other)[:size])
        except BaseException as error:
            self._failed, self._error = True, error
        return 0

    cdef void look_for_signals(self) noexcept with gil:
        if self._has_failed():
            return
        try:
            PyErr_CheckSignals()
        except BaseException as error:
            self._failed, self._error = True, error

    cdef inline bint _has_failed(self) noexcept:
        """An interrupted walk still hands over its last words, with its exception pending."""
        self._failed |= PyErr_Occurred() != NULL
        return self._failed

    cdef int check(self) except -1:
        error, self._error = self._error, None
        if self._failed:
            raise error or MemoryError()
        return 0
