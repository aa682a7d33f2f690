# Lets a walk answer Ctrl-C and share the interpreter, at no cost to short ones.
#
# A walk starts with the GIL held, since releasing it costs as much as a small query. Once it has
# proved long, `tick` releases the GIL, and takes it back now and then to look for signals. So the
# code between `start_pace` and `end_pace` must be nogil, and must unwind when `tick` says stop.

from cpython.pystate cimport PyThreadState


cdef extern from "Python.h" nogil:
    PyThreadState* PyEval_SaveThread()
    void PyEval_RestoreThread(PyThreadState* thread)
    int run_signal_handlers "PyErr_CheckSignals"()

cdef enum:
    STEPS_WITH_GIL = 32768  # a step is a few nanoseconds
    STEPS_BETWEEN_SIGNALS = 4194304
    OBJECTS_BETWEEN_PAUSES = 262144  # a power of two

ctypedef struct Pace:
    long long steps  # taken so far
    long long next_pause
    PyThreadState* thread  # set while the GIL is released
    bint interrupted  # a signal handler raised, and its exception is pending
    bint out_of_memory  # set by the walk


cdef inline void start_pace(Pace* pace) noexcept nogil:
    pace[0] = Pace(0, STEPS_WITH_GIL, NULL, False, False)


cdef inline bint _pause(Pace* pace) noexcept nogil:
    if pace.thread != NULL:
        PyEval_RestoreThread(pace.thread)
        pace.thread = NULL
    if pace.interrupted or run_signal_handlers() < 0:
        pace.interrupted = True
        return True
    pace.thread = PyEval_SaveThread()
    pace.next_pause = pace.steps + STEPS_BETWEEN_SIGNALS
    return False


cdef inline bint tick(Pace* pace, int steps) noexcept nogil:
    """Count work done, and say whether the walk must stop."""
    pace.steps += steps
    return pace.steps >= pace.next_pause and _pause(pace)


cdef inline int _end_pace(Pace* pace) noexcept nogil:
    if pace.thread != NULL:
        PyEval_RestoreThread(pace.thread)
        pace.thread = NULL
    return -1 if pace.interrupted else 0


cdef extern from *:
    """
    static int dawg_pending(int status) { return status; }
    """
    # Tells Cython that a status of -1 comes with an exception already set.
    int _pending "dawg_pending"(int status) except -1


cdef inline int end_pace(Pace* pace) except -1:
    """Take the GIL back, and raise whatever stopped the walk."""
    _pending(_end_pace(pace))
    if pace.out_of_memory:
        raise MemoryError()
    return 0


cdef inline int breathe(Py_ssize_t done) except -1:
    """In a loop that needs the GIL, let signals and other threads in now and then."""
    if (done + 1) & (OBJECTS_BETWEEN_PAUSES - 1) == 0:
        _pending(run_signal_handlers())
        with nogil:
            pass
    return 0
