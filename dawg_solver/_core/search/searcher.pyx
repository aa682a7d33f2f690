"""The queries of a Lexicon. Each is a source of words, a Selection and a collector.

A plain call takes the same path as one with keywords, with a Selection that is empty.
"""

cimport cython
from cpython.number cimport PyNumber_AsSsize_t
from cpython.object cimport PyObject
from cpython.unicode cimport PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from ..base.codec cimport TOO_LONG, Codec, Rack, as_text, known_tile
from ..base.limits cimport MAX_RACK, MAX_TILES, MAX_WORD
from ..base.pace cimport breathe, end_pace
from ..graph.found cimport keep
from ..graph.graph cimport Arc, Columns, Graph, Weights, ends_word, follow
from ..graph.selection cimport (
    ALPHA, BY_LENGTH, LENGTH, NO_LIMIT, PROBABILITY, SCORE, WEIGHT, Order, Selection, rank_at,
    select_all, word_at,
)
from ..index.index cimport (
    Account, Aid, Index, Search, charge, consider, demand, is_due, open_account,
)

from ...errors import RackError, WordError
from ..base.codec import quoted
from ..graph.graph import Node, WordIterator

include "../base/own_methods.pxi"
include "calls.pxi"
include "keywords.pxi"
include "hand.pxi"
include "chances.pxi"
include "collector.pxi"
include "record.pxi"
include "answers.pxi"

cdef enum:
    FULL_RACK = 7  # the least length of a bingo, unless one is given
    WARM_RACK = 8  # the longest whose aids `warm` builds
    USUAL_BLANKS = 2  # probability order has an aid for each number up to this
    CHANCE_STEPS = 100  # to put one word in probability order
    CHANCE_BYTES = 80  # for each word while that is done


@cython.final
cdef class Bag:
    """What a tile set's counts and values say of words. `rows` are its tiles, counts and values."""

    cdef Codec _codec
    cdef list _counts
    cdef int _blanks, _size  # tiles in the alphabet
    cdef int _values[MAX_TILES + 1]  # by tile number
    cdef dict _chances  # by how many blanks a draw may use

    def __cinit__(self, Codec codec not None, rows, int blanks):
        self._codec, self._blanks, self._chances = codec, blanks, {}
        self._size = len(codec.alphabet)
        self._counts = [rows[number][1] for number in range(len(codec.alphabet))]
        for number in range(len(codec.alphabet)):
            self._values[number + 1] = rows[number][2]

    cdef Chances chances(self, int usable):
        usable = min(usable, self._blanks)
        if usable not in self._chances:
            self._chances.setdefault(usable, Chances(self._counts, self._blanks, usable))
        return self._chances[usable]

    cdef inline void start(self, Collector* c, const Selection* selection) noexcept:
        start_collector(c, selection)
        start_hand(&c.hand, self._values, self._size)

    def combinations(self, word, blanks):
        """How many draws spell a word with at most so many blanks."""
        usable = read_count("blanks", blanks, USUAL_BLANKS, MAX_WORD)
        return self.chances(usable).draws(self._codec.word_numbers(word))

    def sort(self, words, by, blanks):
        """A new list of any words, as they were given, in any order but that of weights."""
        cdef Selection selection
        cdef Collector c
        cdef dict as_given = {}
        cdef const uint8_t* word
        cdef list ordered = []
        select_all(&selection)
        selection.order = <Order>read_order("by", by, ORDERS[:WEIGHT])
        for text in _several(words):
            as_given.setdefault(self._codec.word_numbers(text), []).append(text)
        self.start(&c, &selection)
        try:
            if c.order == PROBABILITY:
                chances = self.chances(read_count("blanks", blanks, USUAL_BLANKS, MAX_WORD))
                c.chances = <PyObject*>chances
            open_collector(&c, False)
            _feed_numbers(&c, sorted(as_given))
            finish(&c)
            for i in range(c.found.count):
                word = word_at(&c.found.words, c.found.places[i])
                ordered += as_given[(<char*>word)[1:1 + word[0]]]
            return ordered
        finally:
            free_collector(&c)


cdef _several(words):
    if isinstance(words, str):
        raise TypeError("expected a collection of words, not one text")
    return words


cdef int _feed_numbers(Collector* c, list words) except -1:
    """Feed words that are given as tile numbers, in alphabet order."""
    cdef uint8_t[MAX_WORD + 1] tiles
    cdef bytes numbers
    cdef bint stop
    for numbers in words:
        memcpy(tiles, <char*>numbers, len(numbers))
        stop = keep(&c.found, tiles, len(numbers))
        end_pace(&c.found.pace)
        if stop:
            break
    return 0


@cython.final
@cython.internal
cdef class ProbabilityOrder(Aid):
    """A merit for each rank, by which words sort as they do by their chances and alphagrams."""

    cdef Bag _bag
    cdef Chances _chances
    cdef uint32_t* merits

    def __cinit__(self, Bag bag not None, int usable_blanks):
        self._bag, self._chances = bag, bag.chances(usable_blanks)

    def __dealloc__(self):
        free(self.merits)

    cdef int plan(self, Index index) except -1:
        self.memory = index.graph.words * sizeof(uint32_t)
        self.build_steps = index.graph.words * CHANCE_STEPS
        return 0

    cdef bint build(self, Index index, size_t budget) except -1:
        cdef Ranks ranks = index.graph.ranks()
        cdef uint8_t no_prefix = 0
        cdef Selection selection
        cdef Collector c
        cdef size_t i
        if <size_t>index.graph.words * CHANCE_BYTES > budget:
            return False
        if (merits := <uint32_t*>calloc(self.memory + 1, 1)) == NULL:
            raise MemoryError()
        self.merits = merits
        select_all(&selection)
        self._bag.start(&c, &selection)
        try:
            c.order, c.chances = PROBABILITY, <PyObject*>self._chances
            open_collector(&c, False)
            index.walk_prefix(&no_prefix, 0, 1, MAX_WORD, &c.found)
            finish(&c)
            for i in range(c.found.count):
                breathe(i)
                merits[rank_at(&c.found.words, c.found.places[i], &ranks)] = c.found.count - i
            return True
        finally:
            free_collector(&c)


cdef class Lexicon:
    """The compiled half of `dawg_solver.Lexicon`.

    `vowels` is called, if a query needs them, for the vowels and any reason to doubt them.
    """

    cdef readonly Graph graph
    cdef readonly Codec codec
    cdef readonly Columns stored
    cdef readonly Index aids
    cdef Bag _bag
    cdef object _vowels
    cdef Search _matcher, _suggester, _grids  # each is loaded on first use
    cdef object _scanner, _prefixes  # likewise; the second is a method of the first
    cdef Account _by_chance[USUAL_BLANKS + 1]
    cdef object _identity  # by which other lexicons remember this one without keeping it alive
    cdef dict _comparisons
    cdef list _collections

    def __cinit__(
        self, Graph graph not None, Columns stored not None, Bag bag not None, vowels, index
    ):
        if stored.words != graph.words:
            raise ValueError("the columns are not those of this graph")
        self.graph, self.stored, self.codec, self._bag = graph, stored, bag._codec, bag
        self.aids, self._vowels = Index(graph, self.codec, index), vowels
        self._identity, self._comparisons, self._collections = object(), {}, []
        for blanks in range(USUAL_BLANKS + 1):
            open_account(self.aids, &self._by_chance[blanks])

    cdef Search matcher(self):
        if self._matcher is None:
            from .matcher import Matcher
            self._matcher = Matcher(self.aids, *self._vowels())
        return self._matcher

    cdef Search suggester(self):
        if self._suggester is None:
            from .suggestions import Suggester
            self._suggester = Suggester(self.aids, self.stored)
        return self._suggester

    cdef Search grids(self):
        if self._grids is None:
            from .grids import GridSearch
            self._grids = GridSearch(self.graph, self.codec)
        return self._grids

    @property
    def scanner(self):
        """What finds the words in a text."""
        if self._scanner is None:
            from ..text.scanner import Scanner
            scanner = Scanner.of_lexicon(self.graph, self.stored, self.codec)
            self._scanner, self._prefixes = scanner, scanner.prefixes
        return self._scanner

    def warm(self):
        """Build the aids to the usual queries now, as a server should before it forks."""
        self.stored.notes, self.stored.spellings  # expands them
        self.aids.prepare_to_share()
        self.suggester().warm()
        self.aids.warm_racks(FULL_RACK)
        self.aids.warm_words()
        self.matcher().warm()
        for size in range(WARM_RACK, 1, -1):
            self.aids.warm_racks(size)
        cdef int usable = min(<int>USUAL_BLANKS, self._bag._blanks)
        demand(self.aids, &self._by_chance[usable], ProbabilityOrder(self._bag, usable))

    cdef inline const Arc* _arc_of(self, str text, uint8_t* tiles, int* length) except? NULL:
        """Where the path of `text` ends, or NULL."""
        length[0] = self.codec.encode(text, tiles, MAX_WORD)
        if length[0] < 0:
            return NULL
        return follow(self.graph.arcs, &self.graph.root, tiles, length[0])

    def __contains__(self, word):
        return isinstance(word, str) and self.aids.holds(as_text(word))

    def __len__(self):
        return self.graph.words

    def __iter__(self):
        return WordIterator(self.graph, self.codec)

    def __getitem__(self, rank):
        cdef uint8_t[MAX_WORD] word
        if isinstance(rank, slice):
            return self._words_at(range(self.graph.words)[rank])
        cdef Py_ssize_t place = PyNumber_AsSsize_t(rank, IndexError)
        if place < 0:
            place += self.graph.words
        if not 0 <= place < self.graph.words:
            raise IndexError(f"no word has rank {rank} in a lexicon of {self.graph.words}")
        return self.codec.decode(word, self.graph.word_at(place, word))

    cdef list _words_at(self, ranks):
        cdef uint8_t[MAX_WORD] word
        cdef list words = []
        for rank in ranks:
            breathe(len(words))
            words.append(self.codec.decode(word, self.graph.word_at(rank, word)))
        return words

    cpdef Py_ssize_t rank_of(self, word) except -2:
        """As `index`, but -1 for a word that is not here."""
        cdef uint8_t[MAX_WORD] tiles
        cdef int length
        cdef const Arc* arc = self._arc_of(as_text(word), tiles, &length)
        return self.graph.rank(tiles, length) if arc != NULL and ends_word(arc) else -1

    def index(self, word, start=0, stop=None):
        """A word's rank in alphabet order, from 0. Raises WordError if it is not here.

        As for any sequence, only the ranks in `[start:stop]` count, and the error is a ValueError.
        """
        cdef Py_ssize_t rank = self.rank_of(word)
        if rank < 0:
            raise WordError(f"{quoted(word)} is not in the lexicon", word, "not found")
        if (start != 0 or stop is not None) and rank not in range(len(self))[slice(start, stop)]:
            message = f"{quoted(word)} has rank {rank}, which is outside the ranks given"
            raise WordError(message, word, "not found")
        return rank

    @property
    def root(self):
        """The node of the empty prefix, for walks of your own."""
        return Node(self.graph, self.codec)

    def has_prefix(self, prefix):
        """Whether any word starts with these tiles."""
        cdef uint8_t[MAX_WORD] tiles
        cdef int length
        cdef const Arc* arc = self._arc_of(as_text(prefix), tiles, &length)
        return arc != NULL and arc.lengths != 0

    def prefixes(self, text):
        """The words that the text starts with, shortest first."""
        return self.scanner.prefixes(text) if self._prefixes is None else self._prefixes(text)

    def longest_prefix(self, text):
        """The longest word that the text starts with, or None."""
        found = self.scanner.prefixes(text) if self._prefixes is None else self._prefixes(text)
        return found[len(found) - 1] if found else None

    def hooks(self, word):
        """The tiles that make a word when put before this one, and those that do after it."""
        return self.matcher().hooks(word)

    def grid_cells(self, grid):
        """A grid's rows as they are read, each with the text of its cells."""
        return self.grids().rows(grid)

    def by_alphagram(self, words):
        """Gather words into sets of anagrams. Sets and words keep the order given."""
        cdef dict sets = {}
        for word in _several(words):
            sets.setdefault(bytes(sorted(self.codec.word_numbers(word))), []).append(word)
        return {self.codec.join(tiles): alike for tiles, alike in sets.items()}

    def score_words(self, words, rack=None, *, through=None, pattern=None):
        """The words with their scores, in the order given, as the query that found them plays them.

        Tiles that the rack lacks count as blanks, but for one tile of `through` and those that the
        pattern spells out. Without a rack, every word has its face value.
        """
        return self._played(words, rack, through, pattern, True)

    def blank_places(self, words, rack=None, *, through=None, pattern=None):
        """As `score_words`, but for each word the places, from 0, of the tiles that are blanks."""
        return self._played(words, rack, through, pattern, False)

    cdef list _played(self, words, rack, through, pattern, bint scored):
        cdef list played = [], boards = None
        cdef bytes tiles
        cdef Hand hand
        cdef Play how
        words = list(_several(words))
        start_hand(&hand, self._bag._values, self.graph.tile_count)
        if rack is not None:
            read_hand(self, rack, &hand)
            _add_board(self, through, &hand)
            boards = None if pattern is None else self.matcher().board_places(pattern, words)
        take_up(&hand)
        for word in words:
            breathe(len(played))
            tiles = self.codec.word_numbers(word)
            if boards is None:
                how = play(&hand, tiles, len(tiles))
            else:
                how = play_beside(&hand, tiles, boards[len(played)])
            if scored:
                played.append(scored_word(self.codec, as_text(word), tiles, how))
            else:
                played.append(tuple([at for at in range(len(tiles)) if how.blanks >> at & 1]))
        return played

    def split_rack(self, rack):
        """As `tiles.split`, for a rack that may hold classes: ("Z", "?", "[AEIOU]")."""
        names = ("?", *self.codec.alphabet)
        return tuple([
            self._class_text(piece[0]) if type(piece) is tuple else names[piece]
            for piece in pieces_of(self, rack)
        ])

    def join_rack(self, rack):
        """As `tiles.join`, for a rack that may hold classes."""
        cdef list written = [], run = []
        if type(rack) is str and (text := self._plain_text(rack)) is not None:
            return text
        for piece in pieces_of(self, rack):
            if type(piece) is tuple:
                written += [self.codec.join(bytes(run)), self._class_text(piece[0])]
                run = []
            else:
                run.append(piece)
        return "".join(written) + self.codec.join(bytes(run))

    cdef str _class_text(self, text):
        """A class in the tiles' own case. Its signs are not punctuation to be dropped."""
        normalize = self.codec.normalize
        return "".join([normalize(sign) or sign for sign in " ".join(text.split())])

    cdef str _plain_text(self, str rack):
        """A rack's normal text, if each character is known to be a blank or a tile, else None."""
        cdef uint32_t[MAX_RACK] normal
        cdef Py_ssize_t size = 0
        cdef Py_UCS4 character
        cdef int tile
        if len(rack) > MAX_RACK:
            return None
        for character in rack:
            if character in "?._":
                normal[size] = ord("?")
            elif tile := known_tile(self.codec, character):
                normal[size] = self.codec.characters[tile][0]
            else:
                return None
            size += 1
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, normal, size)


include "queries.pxi"
