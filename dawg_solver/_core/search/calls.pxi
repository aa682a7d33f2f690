# How a query is called. Its parameters are rows of one table, so that every query means the same
# by each, and a call pays only for the keywords that it gives. A Cython signature would set and
# release every default at each call, which takes longer than finding a rack's anagrams.

from cpython.object cimport PyObject, PyTypeObject
from cpython.type cimport PyType_Modified
from libc.stdint cimport uint32_t


cdef extern from "Python.h":
    int METH_FASTCALL, METH_KEYWORDS
    ctypedef struct PyMethodDef:
        const char* ml_name
        void* ml_meth
        int ml_flags
        const char* ml_doc
    ctypedef struct PyCFunctionObject:
        PyMethodDef* m_ml
        PyObject* m_self
    bint PyCFunction_Check(object function)
    object PyDescr_NewMethod(PyTypeObject* kind, PyMethodDef* method)

cdef enum Key:  # in the order of PARAMETERS
    LIMIT, SORT, EXACT_LENGTH, MIN_LENGTH, MAX_LENGTH, MIN_WEIGHT, MAX_WEIGHT, NOT_IN, IN, SKIP,
    ALPHAGRAMS, BAG_BLANKS, SPELLED, CONTAINS, WITHOUT, ONLY, SHAPE, RACK, THROUGH, VOWELS, CLUES,
    DISTANCE, PREFIX, PATTERN, TEXT, WORD, WORDS, GRID, LABEL, QUESTION, KEYS

cdef tuple PARAMETERS = (
    "limit", "sort", "length", "min_length", "max_length", "min_weight", "max_weight", "not_in",
    "in_", "skip", "alphagrams", "bag_blanks", "spelled", "contains", "without", "only", "shape",
    "rack", "through", "vowels", "clues", "distance", "prefix", "pattern", "text", "word", "words",
    "grid", "label", "question",
)
cdef dict KEY_OF = dict(zip(PARAMETERS, range(KEYS)))
cdef list _kept_for_methods = []

ctypedef struct Arguments:
    uint32_t given  # a bit for each key in the call that is not None
    PyObject* values[<int>KEYS]
    uint32_t named  # None or not

ctypedef struct Method:
    PyMethodDef definition
    int positional[2]
    int most_positional
    uint32_t required, accepted


cdef inline bint is_given(const Arguments* arguments, Key key) noexcept:
    return arguments.given >> key & 1


cdef inline object argument(const Arguments* arguments, Key key):
    return <object>arguments.values[<int>key] if is_given(arguments, key) else None


cdef inline void _take(Arguments* arguments, int key, PyObject* value) noexcept:
    arguments.values[key] = value
    arguments.named |= 1u << key
    arguments.given |= <uint32_t>(value != <PyObject*>None) << key


cdef inline int _key_of(PyObject* name) except -1:
    """Names in source code are interned, so most are found by their address."""
    cdef int key
    for key in range(KEYS):
        if name == <PyObject*>PARAMETERS[key]:
            return key
    return KEY_OF.get(<object>name, KEYS)


cdef int _refuse(const Method* method, str fault, name="") except -1:
    raise TypeError(f"Lexicon.{method.definition.ml_name.decode()}() {fault.format(name)}")


cdef inline int read_arguments(
    const Method* method, PyObject** values, Py_ssize_t count, PyObject* names, Arguments* out
) except -1:
    cdef Py_ssize_t i
    cdef int key
    out.named = out.given = 0
    if count > method.most_positional:
        _refuse(method, "takes at most {} by position; name the options", method.most_positional)
    for i in range(count):
        _take(out, method.positional[i], values[i])
    for i in range(0 if names == NULL else len(<tuple>names)):
        key = _key_of(<PyObject*>(<tuple>names)[i])
        if not method.accepted >> key & 1:
            _refuse(method, "got an unexpected keyword argument {!r}", (<tuple>names)[i])
        if out.named >> key & 1:
            _refuse(method, "got multiple values for argument {!r}", (<tuple>names)[i])
        _take(out, key, values[count + i])
    if method.required & ~out.named:
        key = lowest_bit(method.required & ~out.named)
        _refuse(method, "is missing its argument {!r}", PARAMETERS[key])
    return 0


cdef int add_method(type kind, PyMethodDef* method, void* function, str heading, doc) except -1:
    """Give a class a method. `heading` is its name and signature, as `help` shows them."""
    name, _, parameters = heading.partition("(")
    cdef bytes c_name = name.encode(), c_doc = f"{name}($self, {parameters}\n--\n\n{doc}".encode()
    _kept_for_methods.append((c_name, c_doc))
    method[0] = PyMethodDef(c_name, function, METH_FASTCALL | METH_KEYWORDS, c_doc)
    (<dict>(<PyTypeObject*>kind).tp_dict)[name] = PyDescr_NewMethod(<PyTypeObject*>kind, method)
    PyType_Modified(kind)
    return 0


cdef int declare(type kind, Method* method, void* function, str heading, doc) except -1:
    """Like `add_method`, for one that `read_arguments` serves by its signature."""
    cdef bint by_position = True
    cdef int key
    for parameter in heading.partition("(")[2].rstrip(")").split(", "):
        if parameter == "*":
            by_position = False
            continue
        name, _, default = parameter.partition("=")
        key = KEY_OF[name]
        method.accepted |= 1u << key
        method.required |= <uint32_t>(not default) << key
        if by_position:
            method.positional[method.most_positional] = key
            method.most_positional += 1
    return add_method(kind, &method.definition, function, heading.replace("(", "(/, ", 1), doc)
