# Reads a Selection from the keywords of a call. Needs calls.pxi.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.object cimport PyObject
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcmp, memset

from ..base.codec cimport Codec, Rack, as_text
from ..base.limits cimport MAX_RACK, MAX_WORD
from ..base.pace cimport Pace, breathe, end_pace, start_pace, tick
from ..graph.found cimport items_of
from ..graph.graph cimport Arc, Graph, Ranks, Weights, child, ends_word
from ..graph.selection cimport (
    BY_LENGTH, BY_OTHERS, BY_SHAPE, BY_TILES, BY_WEIGHT, MAX_OTHERS, NO_LIMIT, Order, Other,
    Selection, TileBits, add_tile, fill_tiles,
)
from ..index.index cimport Account, is_due, open_account

from ...errors import DawgSolverError, LimitError, PatternError, RackError
from ..base.codec import quoted


cdef extern from "Python.h":
    ctypedef struct setentry:
        pass
    ctypedef struct PySetObject:
        Py_ssize_t mask
        setentry* table

cdef enum:
    LENGTHS = 1 << EXACT_LENGTH | 1 << MIN_LENGTH | 1 << MAX_LENGTH
    TILES = 1 << CONTAINS | 1 << WITHOUT | 1 << ONLY
    WEIGHTS = 1 << MIN_WEIGHT | 1 << MAX_WEIGHT
    FORMS = 1 << SKIP | 1 << ALPHAGRAMS | 1 << BAG_BLANKS | 1 << SPELLED
    CHOICES = LENGTHS | TILES | WEIGHTS | FORMS | 1 << SORT | 1 << SHAPE | 1 << IN | 1 << NOT_IN
    COLLECTIONS_KEPT = 4

cdef tuple ORDERS = ("alpha", "length", "score", "probability", "weight")
cdef tuple HOLDERS = (set, frozenset, list, tuple, dict, type({}.keys()))  # of lasting strings


cdef inline Py_ssize_t read_count(name, value, Py_ssize_t default, Py_ssize_t most) except -1:
    """As `count_option`, which only an unusual value needs."""
    cdef int overflow
    cdef long count = PyLong_AsLongAndOverflow(value, &overflow) if type(value) is int else -1
    return min(count, most) if count >= 0 else _read_unusual_count(name, value, default, most)


cdef Py_ssize_t _read_unusual_count(name, value, Py_ssize_t default, Py_ssize_t most) except -1:
    from ..base.options import count_option
    return count_option(name, value, default, most)


cdef inline Py_ssize_t count_given(
    const Arguments* arguments, Key key, Py_ssize_t default, Py_ssize_t most
) except -1:
    if not is_given(arguments, key):
        return default
    return read_count(PARAMETERS[<int>key], <object>arguments.values[<int>key], default, most)


cdef int read_order(str name, order, tuple orders) except -1:
    cdef int place
    for place in range(len(orders)):
        if order is orders[place]:
            return place
    if not isinstance(order, str):
        raise TypeError(f"{name} must be text, such as 'score', not {type(order).__name__}")
    if order not in orders:
        *first, last = map(repr, orders)
        raise DawgSolverError(f"{name} must be {', '.join(first)} or {last}, not {order!r:.60}")
    return orders.index(order)


cdef list read_choices(Lexicon lexicon, const Arguments* arguments, Selection* selection):
    """Fill in all but the limit. Returns what must be kept alive during the query, or None."""
    if arguments.given & LENGTHS:
        _read_lengths(arguments, selection)
    if is_given(arguments, SORT):
        selection.order = <Order>read_order("sort", argument(arguments, SORT), ORDERS)
    selection.skip = count_given(arguments, SKIP, 0, NO_LIMIT)
    selection.bag_blanks = count_given(arguments, BAG_BLANKS, 2, MAX_WORD)
    selection.in_sets = is_given(arguments, ALPHAGRAMS) and bool(argument(arguments, ALPHAGRAMS))
    selection.spelled = is_given(arguments, SPELLED) and bool(argument(arguments, SPELLED))
    if arguments.given & TILES:
        _read_tiles(lexicon.codec, arguments, selection)
    if is_given(arguments, SHAPE):
        _read_shape(as_text(argument(arguments, SHAPE)), selection)
    if arguments.given & WEIGHTS:
        _read_weights(lexicon, arguments, selection)
    if not (is_given(arguments, IN) or is_given(arguments, NOT_IN)):
        return None
    cdef list held = []
    selection.checks |= BY_OTHERS
    selection.ranks, selection.other_count = lexicon.graph.ranks(), 0
    _read_others(lexicon, "in_", argument(arguments, IN), selection, held)
    _read_others(lexicon, "not_in", argument(arguments, NOT_IN), selection, held)
    return held


cdef int _read_lengths(const Arguments* arguments, Selection* selection) except -1:
    selection.checks |= BY_LENGTH
    if not is_given(arguments, EXACT_LENGTH):
        selection.least = count_given(arguments, MIN_LENGTH, 1, MAX_RACK)
        selection.most = count_given(arguments, MAX_LENGTH, MAX_RACK, MAX_RACK)
    elif is_given(arguments, MIN_LENGTH) or is_given(arguments, MAX_LENGTH):
        raise DawgSolverError("give either `length=`, or `min_length=` and `max_length=`")
    else:
        selection.least = selection.most = count_given(arguments, EXACT_LENGTH, 0, MAX_RACK)
    return 0


cdef int _read_tiles(Codec codec, const Arguments* arguments, Selection* selection) except -1:
    cdef TileBits banned
    cdef Rack tiles
    cdef int i
    selection.checks |= BY_TILES
    _read_real(codec, arguments, CONTAINS, &selection.contains)
    fill_tiles(&selection.allowed, not is_given(arguments, ONLY))
    for i in range(_read_real(codec, arguments, ONLY, &tiles)):
        add_tile(&selection.allowed, tiles.tiles[i])
    fill_tiles(&banned, False)
    for i in range(_read_real(codec, arguments, WITHOUT, &tiles)):
        add_tile(&banned, tiles.tiles[i])
    for i in range(4):
        selection.allowed.bits[i] &= ~banned.bits[i]
    return 0


cdef int _read_real(Codec codec, const Arguments* arguments, Key key, Rack* out) except -1:
    """Read an option that lists tiles, and return how many."""
    tiles, name = argument(arguments, key), PARAMETERS[<int>key]
    try:
        codec.encode_rack("" if tiles is None else tiles, out)
    except RackError:  # whose advice on blanks does not hold here
        given = quoted(tiles) if isinstance(tiles, str) else "what was given"
        cure = f"list up to {MAX_RACK} of the {codec.name} tiles"
        raise RackError(f"{name} cannot take {given}; {cure}") from None
    if out.blanks:
        raise RackError(f"{name} takes real tiles; blanks belong in the pattern or the rack")
    return out.size


cdef list _signs_in(str text):
    """A sign is a character or a group in brackets. Between spaces, so is a number."""
    pieces = text.split()
    has_numbers = len(pieces) > 1 and any(map(str.isdecimal, text))
    if not (has_numbers or "[" in text):
        return list("".join(pieces))
    import re  # too slow to load for the usual shapes
    return re.findall(r"\[[^][]+\]|" + r"\d+|" * has_numbers + r"\S", text)


cdef int _read_shape(str shape, Selection* selection) except -1:
    from unicodedata import normalize
    text = shape.replace(",", " ").strip()
    signs = _signs_in(normalize("NFC", text)) if len(text) <= MAX_RACK else []
    if not signs:
        message = f"a shape has from 1 to {MAX_RACK} characters, a sign for each tile, as in ABBCA"
        raise PatternError(message, shape)
    signs = [sign.upper() for sign in signs]
    selection.checks |= BY_SHAPE | BY_LENGTH
    selection.least = max(selection.least, len(signs))
    selection.most = min(selection.most, len(signs))
    for place, sign in enumerate(signs[:MAX_WORD]):
        selection.shape[place] = 0 if sign in "?._" else 1 + signs.index(sign)
    return 0


cdef int _read_weights(Lexicon lexicon, const Arguments* arguments, Selection* out) except -1:
    """A word without a weight is lighter than any other."""
    cdef double least = _weight(arguments, MIN_WEIGHT), most = _weight(arguments, MAX_WEIGHT)
    cdef Weights weights = lexicon.stored.weights_or_none()
    if weights is None:
        raise DawgSolverError(
            "the lexicon has no weights to choose words by; "
            "build it from a list with numbers, with `keep_weights=True`"
        )
    out.checks |= BY_WEIGHT
    out.ranks, out.levels = lexicon.graph.ranks(), weights.levels
    out.least_level, out.most_level = 0, weights.heaviest
    if is_given(arguments, MIN_WEIGHT):
        out.least_level = weights.levels_below(least, False) + 1
    if is_given(arguments, MAX_WEIGHT):
        out.most_level = weights.levels_below(most, True)
    return 0


cdef double _weight(const Arguments* arguments, Key key) except? -1:
    weight = argument(arguments, key)
    if weight is None:
        return 0
    if not (type(weight) is int or type(weight) is float or hasattr(weight, "__float__")):
        raise TypeError(f"{PARAMETERS[<int>key]} must be a number, not {type(weight).__name__}")
    if weight != weight:
        raise DawgSolverError(f"{PARAMETERS[<int>key]} must be a number, not NaN")
    try:
        return float(weight)
    except OverflowError:
        return INFINITY if weight > 0 else -INFINITY


cdef int _read_others(Lexicon lexicon, str name, given, Selection* selection, list held) except -1:
    """`given` is a lexicon, a collection of words, or a list of either."""
    cdef Comparison comparison
    cdef Other* other
    if given is None:
        return 0
    several = isinstance(given, (list, tuple)) and len(given) and not isinstance(given[0], str)
    for words in given if several else (given,):
        if selection.other_count == MAX_OTHERS:
            raise LimitError(f"a list can be compared with at most {MAX_OTHERS} other lexicons")
        other = selection.others + selection.other_count
        other.arcs, other.wanted = NULL, name == "in_"
        if isinstance(words, Lexicon):
            comparison = _with_lexicon(lexicon, <Lexicon>words, other)
        else:
            comparison = _with_collection(lexicon, name, words)
        other.shared = NULL if comparison.shared is None else <const uint8_t*>comparison.shared
        other.steps = &comparison.account.steps
        held.append((words, comparison, comparison.shared))
        selection.other_count += 1
    return 0


@cython.final
@cython.internal
cdef class Comparison:
    """Which of a lexicon's words some others hold. The lexicon remembers its latest few."""

    cdef bytes shared  # a bit for each rank, or None until that has paid
    cdef Account account
    cdef bint alike  # whether the other lexicon has the same alphabet
    cdef bytes addresses  # of a collection's words, which `words` keeps alive
    cdef object words


cdef Comparison _with_lexicon(Lexicon lexicon, Lexicon theirs, Other* other):
    cdef Comparison comparison = lexicon._comparisons.get(theirs._identity)
    if comparison is None:
        if len(lexicon._comparisons) == MAX_OTHERS:
            lexicon._comparisons.clear()
        comparison = lexicon._comparisons[theirs._identity] = Comparison()
        comparison.alike = lexicon.codec.alphabet == theirs.codec.alphabet
        open_account(lexicon.aids, &comparison.account)
    if comparison.alike:
        other.arcs, other.root = theirs.graph.arcs, &theirs.graph.root
        if comparison.shared is None and is_due(&comparison.account):
            comparison.shared = _shared_by_graphs(lexicon.graph, theirs.graph)
    elif comparison.shared is None:
        comparison.shared = _shared_by_text(lexicon, "", filter(theirs.__contains__, lexicon))
    return comparison


cdef Comparison _with_collection(Lexicon lexicon, str name, words):
    """A set, a list or a dict that still holds the very same strings need not be read again."""
    cdef Comparison comparison
    cdef const char* start = NULL
    cdef size_t size = 0
    if isinstance(words, (str, bytes)) or not hasattr(words, "__iter__"):
        kind = type(words).__name__
        raise TypeError(f"{name} takes a Lexicon or a collection of words, not {kind}")
    if type(words) not in (set, list, frozenset, tuple):
        if isinstance(words, HOLDERS):
            words = [*words]
        elif hasattr(words, "to_pylist"):  # the items of an Arrow column are not text
            words = iter(words.to_pylist())
    if type(words) is set:
        start = <const char*>(<PySetObject*>words).table
        size = ((<PySetObject*>words).mask + 1) * sizeof(setentry)
    elif type(words) is list:
        start, size = <const char*>items_of(words), len(<list>words) * sizeof(PyObject*)
    for comparison in lexicon._collections:
        if comparison.words is words or size and size == <size_t>len(comparison.addresses) and (
            memcmp(start, PyBytes_AS_STRING(comparison.addresses), size) == 0
        ):
            return comparison
    addresses, kept = PyBytes_FromStringAndSize(start, size), [*words] if size else words
    comparison = Comparison()
    comparison.addresses, comparison.words = addresses, kept
    comparison.shared = _shared_by_text(lexicon, name, kept)
    if size or type(words) in (frozenset, tuple):
        lexicon._collections = [comparison, *lexicon._collections[:COLLECTIONS_KEPT - 1]]
    return comparison


cdef bytes _no_ranks(Graph graph):
    """A new string of bits, to be filled before anything else sees it."""
    cdef bytes bits = PyBytes_FromStringAndSize(NULL, graph.words // 8 + 2)
    memset(PyBytes_AS_STRING(bits), 0, len(bits))
    return bits


cdef bytes _shared_by_text(Lexicon lexicon, str name, words):
    cdef bytes shared = _no_ranks(lexicon.graph)
    cdef Py_ssize_t done, rank
    for done, word in enumerate(words):
        breathe(done)
        if not isinstance(word, str):
            raise TypeError(f"the words of {name} must be text, not {type(word).__name__}")
        if (rank := lexicon.rank_of(word)) >= 0:
            PyBytes_AS_STRING(shared)[rank >> 3] |= 1 << (rank & 7)
    return shared


cdef bytes _shared_by_graphs(Graph ours, Graph theirs):
    cdef bytes shared = _no_ranks(ours)
    cdef Ranks ranks = ours.ranks()
    cdef Pace pace
    start_pace(&pace)
    _mark(&ranks, ranks.root, 0, theirs.arcs, &theirs.root, PyBytes_AS_STRING(shared), &pace)
    end_pace(&pace)
    return shared


cdef bint _mark(
    const Ranks* ours, const Arc* arc, uint32_t rank, const Arc* their_arcs, const Arc* their_arc,
    char* shared, Pace* pace,
) noexcept nogil:
    """Mark the words below two arcs that one prefix leads to. Says whether to stop."""
    cdef const Arc* step
    cdef uint32_t i, first = rank + ends_word(arc) - ours.before[arc.first]
    shared[rank >> 3] |= (ends_word(arc) & ends_word(their_arc)) << (rank & 7)
    for i in range(arc.first, arc.first + arc.degree):
        if (step := child(their_arcs, their_arc, ours.arcs[i].tile)) != NULL:
            if _mark(ours, ours.arcs + i, first + ours.before[i], their_arcs, step, shared, pace):
                return True
    return tick(pace, 2 * arc.degree)
