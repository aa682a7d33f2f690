# The queries that list words. Each names its source, and the form of its answer. Needs the Lexicon
# and all its other parts.

cdef enum:
    MAX_QUERIES = 16
    COMPLETIONS = 10  # unless a limit is given
    GRID_LETTERS = 3  # the fewest in a word, likewise

cdef struct Call:
    Arguments arguments
    Selection selection
    Collector collector

ctypedef object (*Answerer)(Lexicon, Call*)

ctypedef struct Query:
    Method method  # first, so that a bound method leads here
    Answerer answer

cdef Query[MAX_QUERIES] _queries
cdef int _query_count = 0
cdef PyMethodDef _counter


cdef object _ask(
    int number, Lexicon self, PyObject** values, Py_ssize_t count, PyObject* names, bint counting
):
    cdef const Query* query = _queries + number
    cdef list _held
    cdef Call call
    read_arguments(&query.method, values, count, names, &call.arguments)
    select_all(&call.selection)
    call.selection.limit = count_given(&call.arguments, LIMIT, NO_LIMIT, NO_LIMIT)
    if call.arguments.given & CHOICES:
        _held = read_choices(self, &call.arguments, &call.selection)
    self._bag.start(&call.collector, &call.selection)
    call.collector.counting = counting
    try:
        return query.answer(self, &call)
    finally:
        if call.collector.chances != NULL and call.selection.bag_blanks <= USUAL_BLANKS:
            _charge_for_chances(self, &call)
        free_collector(&call.collector)


cdef inline int _get_ready(Lexicon lexicon, Call* call, bint scoring) except -1:
    """Get the collector ready for the source, once any rack is read."""
    cdef Collector* c = &call.collector
    if c.order != ALPHA:
        _settle_order(lexicon, call)
    open_collector(c, scoring)
    return 0


cdef int _settle_order(Lexicon lexicon, Call* call) except -1:
    cdef Collector* c = &call.collector
    cdef Account* account
    cdef Weights weights
    if c.counting:
        c.order = ALPHA
    if c.order != WEIGHT and c.order != PROBABILITY:
        return 0
    call.selection.ranks = lexicon.graph.ranks()
    if c.order == WEIGHT:
        if (weights := lexicon.stored.weights_or_none()) is None:
            c.order = ALPHA  # every word lacks a weight, so all tie
        else:
            c.merits = weights.levels
        return 0
    cdef int usable = min(call.selection.bag_blanks, lexicon._bag._blanks)
    call.selection.bag_blanks = usable
    if usable <= USUAL_BLANKS and not c.in_sets:
        account = &lexicon._by_chance[usable]
        if is_due(account):
            consider(lexicon.aids, account, ProbabilityOrder(lexicon._bag, usable))
        if account.aid != NULL:
            c.merits = (<ProbabilityOrder>account.aid).merits
            return 0
    chances = lexicon._bag.chances(usable)  # which keeps them
    c.chances = <PyObject*>chances
    return 0


cdef inline void _charge_for_chances(Lexicon lexicon, const Call* call) noexcept:
    cdef long long steps = CHANCE_STEPS * call.collector.found.total * (not call.collector.in_sets)
    charge(&lexicon._by_chance[call.selection.bag_blanks], steps, 0)


cdef inline int _from_rack(Lexicon lexicon, Call* call, bint scoring) except -1:
    cdef Collector* c = &call.collector
    read_hand(lexicon, argument(&call.arguments, RACK), &c.hand)
    if scoring and not is_given(&call.arguments, SORT):
        c.order = SCORE
    _get_ready(lexicon, call, scoring)
    return lexicon.aids.feed_rack(&c.hand.rack, call.selection.least, call.selection.most, &c.found)


cdef _words(Lexicon lexicon, Call* call):
    _from_rack(lexicon, call, False)
    return as_words(lexicon, &call.collector)


cdef _scored(Lexicon lexicon, Call* call):
    _from_rack(lexicon, call, True)
    return as_scored(lexicon, &call.collector)


cdef _score_lines(Lexicon lexicon, Call* call):
    call.collector.counting = False
    _from_rack(lexicon, call, True)
    return as_lines(lexicon, &call.collector, as_text(argument(&call.arguments, LABEL)))


cdef _best(Lexicon lexicon, Call* call):
    call.collector.only_best = True
    return _scored(lexicon, call)


cdef inline int _from_whole_rack(Lexicon lexicon, Call* call) except -1:
    cdef Rack* rack = &call.collector.hand.rack
    _get_ready(lexicon, call, False)
    return lexicon.aids.feed_rack(rack, rack.size, rack.size, &call.collector.found)


cdef _anagrams(Lexicon lexicon, Call* call):
    read_hand(lexicon, <object>call.arguments.values[<int>RACK], &call.collector.hand)
    _from_whole_rack(lexicon, call)
    return as_words(lexicon, &call.collector)


cdef int _add_board(Lexicon lexicon, through, Hand* hand) except -1:
    """One of the tiles on the board joins the hand. A blank there can be any tile."""
    cdef bytes board = b"" if through is None else lexicon.codec.rack_numbers(through)
    if 0 in board:
        add_blanks(hand, 1)
    elif board:
        add_class(hand, board)
    return 0


cdef inline int _read_stem(Lexicon lexicon, Call* call, bint must_grow) except -1:
    """Read the rack of a bingo, and fill it up with blanks."""
    cdef Hand* hand = &call.collector.hand
    read_hand(lexicon, argument(&call.arguments, RACK), hand)
    if is_given(&call.arguments, THROUGH):
        _add_board(lexicon, argument(&call.arguments, THROUGH), hand)
    cdef int given = hand.rack.size, real = given - hand.rack.blanks
    cdef int usual = max(given, real + must_grow, <int>FULL_RACK)
    cdef int size = count_given(&call.arguments, EXACT_LENGTH, usual, 2 * MAX_RACK)
    if size < given:
        raise RackError(
            f"the length {size} is shorter than the {given} letters given; "
            f"a bingo uses them all, so ask for {given} or more"
        )
    if must_grow and size == real:
        raise RackError(f"the length {size} adds no tile to the rack; ask for {size + 1}")
    add_blanks(hand, size - given)
    return 0


cdef _bingos(Lexicon lexicon, Call* call):
    _read_stem(lexicon, call, False)
    _from_whole_rack(lexicon, call)
    return as_words(lexicon, &call.collector)


cdef _bingos_by_tile(Lexicon lexicon, Call* call):
    call.collector.in_sets = True
    _read_stem(lexicon, call, True)
    _from_whole_rack(lexicon, call)
    return as_sets(lexicon, &call.collector, &call.collector.hand.rack)


cdef _with_prefix(Lexicon lexicon, Call* call):
    cdef Collector* c = &call.collector
    cdef uint8_t[MAX_WORD + 1] tiles
    prefix = as_text(argument(&call.arguments, PREFIX))
    cdef int length, size = lexicon.codec.encode(prefix, tiles, MAX_WORD)
    if size < 0 and size != TOO_LONG:
        lexicon.codec.word_numbers(prefix)  # raises, naming the character
    # A walk for each length gives the longest first, so that the walks end when there are enough.
    cdef bint by_lengths = c.order == LENGTH and call.selection.limit < NO_LIMIT and not c.in_sets
    if by_lengths:
        c.order = ALPHA
    _get_ready(lexicon, call, False)
    if size >= 0 and not by_lengths:
        lexicon.aids.feed_prefix(tiles, size, &c.found)
    elif size >= 0:
        for length in range(min(call.selection.most, lexicon.graph.longest), 0, -1):
            if length < call.selection.least or _sift(&c.found):
                break
            lexicon.aids.walk_prefix(tiles, size, length, length, &c.found)
    return as_words(lexicon, c)


cdef _search(Lexicon lexicon, Call* call):
    cdef const Arguments* arguments = &call.arguments
    cdef Collector* c = &call.collector
    cdef Search matcher = lexicon.matcher()
    cdef Rack rack
    pattern = argument(arguments, PATTERN)
    if is_given(arguments, RACK):
        read_hand(lexicon, argument(arguments, RACK), &c.hand)
        rack = c.hand.rack
        if c.order == SCORE or c.hand.class_count:
            for tile in matcher.literals(pattern):
                add_real(&c.hand, tile)
    _get_ready(lexicon, call, False)
    question = pattern, argument(arguments, VOWELS), argument(arguments, CLUES)
    matcher.ask(question, NULL if c.hand.has_all else &rack, &c.found)
    return as_words(lexicon, c)


cdef _choose_among(Lexicon lexicon, Call* call):
    cdef set given = set()
    for word in _several(argument(&call.arguments, WORDS)):
        breathe(len(given))
        if word not in lexicon:
            lexicon.index(word)  # raises
        given.add(lexicon.codec.word_numbers(word))
    _get_ready(lexicon, call, False)
    _feed_numbers(&call.collector, sorted(given))
    return as_words(lexicon, &call.collector)


cdef _suggest(Lexicon lexicon, Call* call, Key typed, int usual_distance):
    cdef const Arguments* arguments = &call.arguments
    distance = count_given(arguments, DISTANCE, usual_distance, NO_LIMIT)
    bounds = None
    if call.selection.checks & BY_WEIGHT:
        bounds = (
            _weight(arguments, MIN_WEIGHT) if is_given(arguments, MIN_WEIGHT) else None,
            _weight(arguments, MAX_WEIGHT) if is_given(arguments, MAX_WEIGHT) else None,
        )
    question = argument(arguments, typed), typed == TEXT, distance, bounds
    call.collector.found.checks = call.selection.checks
    cdef list found = lexicon.suggester().ask(question, NULL, &call.collector.found)
    return len(found) if call.collector.counting else found


cdef _complete(Lexicon lexicon, Call* call):
    if not call.arguments.named >> LIMIT & 1:
        call.selection.limit = COMPLETIONS
    return _suggest(lexicon, call, TEXT, 0)


cdef _similar(Lexicon lexicon, Call* call):
    return _suggest(lexicon, call, WORD, 2)


cdef _from_grid(Lexicon lexicon, Call* call, bint with_paths):
    if not (call.arguments.named >> MIN_LENGTH & 1 or is_given(&call.arguments, EXACT_LENGTH)):
        call.selection.least = GRID_LETTERS
    if not is_given(&call.arguments, MAX_LENGTH) and not is_given(&call.arguments, EXACT_LENGTH):
        call.selection.most = MAX_RACK
    _get_ready(lexicon, call, False)
    question = argument(&call.arguments, GRID), with_paths
    return lexicon.grids().ask(question, NULL, &call.collector.found)


cdef _grid_words(Lexicon lexicon, Call* call):
    _from_grid(lexicon, call, False)
    return as_words(lexicon, &call.collector)


cdef _grid_paths(Lexicon lexicon, Call* call):
    cdef Collector* c = &call.collector
    if c.counting:
        return _grid_words(lexicon, call)
    paths = _from_grid(lexicon, call, True)
    cdef size_t first = finish(c)
    cdef list words = texts_from(lexicon, c, first)
    shown = spelled(lexicon, c, first, words) if call.selection.spelled else words
    return lexicon.grids().records(words, shown, paths)


cdef _consult(Lexicon lexicon, Call* call):
    cdef Search question = argument(&call.arguments, QUESTION)
    if question is None:
        raise TypeError("the question must not be None")
    return question.ask((), NULL, &call.collector.found)


cdef extern from *:
    """
    /* A method is not told which it is, so each has a function of its own that says so. */
    static PyObject *(*dawg_call)(int, PyObject *, PyObject **, Py_ssize_t, PyObject *, int);
    #define DAWG_EACH(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) \\
        X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
    #define DAWG_ENTRY(n) \\
        static PyObject *dawg_entry_##n(PyObject *s, PyObject **v, Py_ssize_t c, PyObject *k) \\
        { return dawg_call(n, s, v, c, k, 0); }
    #define DAWG_LISTED(n) (void *)dawg_entry_##n,
    DAWG_EACH(DAWG_ENTRY)
    static void *dawg_entries[] = {DAWG_EACH(DAWG_LISTED)};
    """
    void* dawg_call
    void** dawg_entries


cdef _count_results(self, PyObject** values, Py_ssize_t count, PyObject* names):
    cdef int number
    cdef PyCFunctionObject* bound = <PyCFunctionObject*>values[0] if count else NULL
    if bound != NULL and PyCFunction_Check(<object>bound) and bound.m_self == <PyObject*>self:
        if <Query*>_queries <= <Query*>bound.m_ml < _queries + MAX_QUERIES:
            number = <Query*>bound.m_ml - <Query*>_queries
            return _ask(number, <Lexicon>self, values + 1, count - 1, names, True)
    keywords = () if names == NULL else <tuple>names
    given = [<object>values[i] for i in range(count + len(keywords))]
    return _count_overridden(self, given[:count], dict(zip(keywords, given[count:])))


cdef _count_overridden(Lexicon lexicon, list arguments, dict options):
    """A subclass's own version of a query may change anything, so its list must be made."""
    query = arguments[0] if arguments else options.pop("query", None)
    names = [_queries[number].method.definition.ml_name.decode() for number in range(_query_count)]
    if getattr(query, "__self__", None) is not lexicon or query.__name__ not in names:
        raise TypeError(
            "the query must be a method of this lexicon that lists words, such as words"
        )
    found = query(*arguments[1:], **options)
    if options.get("alphagrams") and not isinstance(found, dict):
        found = lexicon.by_alphagram([getattr(each, "word", each) for each in found])
    return len(found)


cdef int _offer(Answerer answer, str heading, str doc) except -1:
    global _query_count
    cdef int number = _query_count
    _query_count += 1
    _queries[number].answer = answer
    return declare(Lexicon, &_queries[number].method, dawg_entries[number], heading, doc)


dawg_call = <void*>_ask

cdef str BY_LENGTHS = "length=None, min_length=None, max_length=None"
cdef str FILTERS = (
    "contains=None, without=None, only=None, min_weight=None, max_weight=None, in_=None, "
    "not_in=None"
)
cdef str LISTING = (
    f"{FILTERS}, sort=None, bag_blanks=None, alphagrams=False, skip=None, limit=None, spelled=False"
)

_offer(_words, f"words(rack, *, {BY_LENGTHS}, {LISTING})", """\
Every word that the rack can make, in alphabet order.

A rack may hold blanks and classes, as in "Z?[AEIOU]". Words are filtered, then sorted, then cut.
Each keyword means the same on every query that takes it:

length, min_length, max_length: tiles in a word.
contains, without, only: tiles that a word must hold; must not; must keep to.
min_weight, max_weight: bounds on its weight. A word without one is lighter than any other.
in_, not_in: a Lexicon or any collection of words, or a list of those, that must hold each word;
    that must not.
sort: "alpha", or greatest first by "length", "score", "probability" or "weight".
bag_blanks: the most blanks that a draw may use, for probability (2).
alphagrams: put anagrams together. `skip` and `limit` then count sets.
skip, limit: leave out the first so many; give at most so many of the rest.
spelled: give each word as its list wrote it.""")

_offer(_scored, f"scored(rack, *, {BY_LENGTHS}, {LISTING})", """\
As `words`, each with its face value, and highest first unless `sort` is given.""")

_offer(_score_lines, f"score_lines(rack, label, *, {BY_LENGTHS}, {LISTING})", """\
What `scored` gives, as text: a line of `label`, word, tab and score for each word.""")

_offer(_best, f"best(rack, *, {BY_LENGTHS}, {LISTING})", """\
The scored words that tie for the highest face value, of those that pass the filters.""")

_offer(_anagrams, f"anagrams(rack, *, {LISTING})", """\
The words that use every tile of the rack. See `words` for the options.""")

_offer(_bingos, f"bingos(rack, length=None, *, through=None, {LISTING})", """\
The words of `length` tiles that hold the whole rack, and one tile of `through`.

The other tiles are free. The length defaults to the tiles given, and at least 7. See `words` for
the options.""")

_offer(_bingos_by_tile, f"bingos_by_tile(rack, length=None, *, through=None, {LISTING})", """\
A stem's bingos, under the tiles added to it. `skip` and `limit` count these groups.

The length defaults to that of `bingos`, but so that at least one tile is added.""")

_offer(_with_prefix, f"with_prefix(prefix, *, {BY_LENGTHS}, {LISTING})", """\
The words that start with these tiles, in alphabet order. See `words` for the options.""")

_offer(
    _search,
    f"search(pattern=None, *, rack=None, vowels=None, clues=None, shape=None, {BY_LENGTHS}, "
    f"{LISTING})",
    """\
The words that match a pattern, such as "c?t*", and every filter, in alphabet order.

With a `rack`, the pattern's own letters are on the board and the rack supplies the rest. `vowels`
is how many, or a (least, most) pair. `clues` are Wordle's, as in {"crane": "byybg"}. In a `shape`,
such as "ABBCA", equal signs are equal tiles and unequal ones differ. See `words` for the other
options.""",
)

_offer(_choose_among, f"choose(words, *, {BY_LENGTHS}, {LISTING})", """\
Filter, sort and cut any of this lexicon's words, with the options of `words`.

Each is listed once. Raises WordError for a word that is not here.""")

_offer(
    _complete,
    f"complete(text, *, distance=0, {BY_LENGTHS}, {FILTERS}, skip=None, limit=10)",
    """\
The heaviest words that start with the text. Equals come in alphabet order.

After them come those that start within `distance` edits of it, from 0 to 3, nearest first.
See `words` for the options.""",
)

_offer(
    _similar,
    f"similar(word, *, distance=2, {BY_LENGTHS}, {FILTERS}, skip=None, limit=None)",
    """\
The words within `distance` edits, from 0 to 3: nearest first, then heaviest.

An edit inserts, drops or replaces a tile, or swaps two neighbours. See `words` for the other
options.""",
)

cdef str IN_A_GRID = f"grid, *, length=None, min_length=3, max_length=None, {LISTING}"

_offer(_grid_words, f"grid_words({IN_A_GRID})", """\
The words of a Boggle grid, such as "pers/latg/sine/ters", in alphabet order.

[QU] is one cell, ? a blank and # a hole. Lengths count letters, as points do. See `words` for the
other options.""")

_offer(_grid_paths, f"grid_paths({IN_A_GRID})", """\
As `grid_words`, with each word's points and a path through the cells.""")

_offer(_consult, f"consult(question, *, {BY_LENGTHS}, {FILTERS})", """\
Give a question from another part of the core, as those of `many` are, its filters.""")

add_method(
    Lexicon, &_counter, <void*>_count_results, "count_results(query, *arguments, **options)",
    """\
How many words or sets a query lists, found without making the list.

As in `lexicon.count_results(lexicon.search, "c?t*", length=5)`.""",
)
