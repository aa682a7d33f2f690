# For an extension type whose public class is written in Python.

from cpython.object cimport PyObject, PyTypeObject


cdef extern from "Python.h":
    ctypedef struct PyMethodDescrObject:
        void* d_method
    PyTypeObject PyMethodDescr_Type
    object new_method "PyDescr_NewMethod"(PyTypeObject* kind, void* method)


def own_methods(type kind):
    """Make the compiled methods that a class inherits its own.

    Python takes its quickest way into such a method only for an object of exactly the method's
    class. `help` and errors then name that class, too.
    """
    for name, method in vars(kind.__base__).items():
        if (<PyObject*>method).ob_type == &PyMethodDescr_Type and name not in vars(kind):
            own = new_method(<PyTypeObject*>kind, (<PyMethodDescrObject*>method).d_method)
            setattr(kind, name, own)
    return kind
