# A method that takes **choices gets a new dict at every call, which is a large part of the quickest
# queries. So these answer the calls that have no keywords, and hand the others to the method.

from cpython.object cimport PyObject
from cpython.type cimport PyType_Modified


cdef extern from "Python.h":
    int METH_FASTCALL, METH_KEYWORDS
    ctypedef struct PyMethodDef:
        void* ml_meth
        int ml_flags
    ctypedef struct PyMethodDescrObject:
        PyMethodDef* d_method
    object PyDescr_NewMethod(PyTypeObject* kind, PyMethodDef* method)
    object PyObject_Vectorcall(object function, PyObject** arguments, size_t count, PyObject* names)

cdef PyMethodDef[2] _shortcuts
cdef object _full_anagrams = Searcher.anagrams, _full_bingos = Searcher.bingos


cdef _quick_anagrams(self, PyObject** arguments, Py_ssize_t count, PyObject* names):
    if names == NULL and count == 1:
        return (<Searcher>self)._anagrams(<object>arguments[0])
    return PyObject_Vectorcall(_full_anagrams.__get__(self), arguments, count, names)


cdef _quick_bingos(self, PyObject** arguments, Py_ssize_t count, PyObject* names):
    if names == NULL and 1 <= count <= 2:
        length = <object>arguments[1] if count == 2 else None
        return (<Searcher>self)._bingos(<object>arguments[0], length, None)
    return PyObject_Vectorcall(_full_bingos.__get__(self), arguments, count, names)


cdef int _put_before(method, void* function, PyMethodDef* shortcut) except -1:
    """Let a function take a method's place in Searcher, under its name and docstring."""
    cdef PyTypeObject* searcher = <PyTypeObject*>Searcher
    shortcut[0] = (<PyMethodDescrObject*>method).d_method[0]
    shortcut.ml_meth, shortcut.ml_flags = function, METH_FASTCALL | METH_KEYWORDS
    (<dict>searcher.tp_dict)[method.__name__] = PyDescr_NewMethod(searcher, shortcut)
    PyType_Modified(Searcher)
    return 0


_put_before(_full_anagrams, <void*>_quick_anagrams, &_shortcuts[0])
_put_before(_full_bingos, <void*>_quick_bingos, &_shortcuts[1])
