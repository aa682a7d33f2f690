# The index: aids that give a walk's answers sooner. policy.pxi decides which of them to build.
#
# To add one, subclass Aid, keep an Account for it, and answer each query so:
#
#     if is_due(account): consider(index, account, NewAid())
#     if account.aid != NULL: let it feed the collector
#     else: walk, and `charge` the account

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ..base.codec cimport Codec, Rack
from ..base.limits cimport MAX_WORD
from ..graph.found cimport Found
from ..graph.graph cimport Graph
from ..graph.selection cimport Words

cdef enum:
    TABLE_BLANKS = 2  # the most blanks that an anagram table serves
    TEXT_STEPS = 6  # what a new str costs. Costs are in steps of a walk, each a few nanoseconds

ctypedef struct Account:  # of the queries that one aid would have served
    PyObject* aid  # owned by the index, or NULL
    long long steps, queries, results
    long long due  # the value of `steps` at which the aid is next considered


cdef class Index


cdef class Aid:
    cdef size_t memory  # bytes: estimated by `plan`, and put right by `build`
    cdef long long build_steps, query_steps  # set by `plan`

    cdef int plan(self, Index index) except -1
    # What the account's queries would have cost with this aid.
    cdef long long steps_for(self, const Account* account) noexcept
    # Says whether it could be done in `budget` bytes. It may release the GIL.
    cdef bint build(self, Index index, size_t budget) except -1


cdef class WordTexts(Aid):
    cdef int shortest, longest
    cdef Py_ssize_t count  # of words, set by `plan`
    cdef list texts  # in alphabet order
    cdef Words words  # the same, with their tiles and ranks

    # Index `words`. Returns the bytes taken, or -1 past `budget`.
    cdef Py_ssize_t fill(self, size_t budget) except -2


# A kind of query with an extension of its own, which a lexicon loads on first use.
cdef class Search:
    cdef ask(self, tuple question, const Rack* rack, Found* found)


@cython.final
cdef class Index:
    cdef Graph graph
    cdef Codec codec
    cdef readonly str mode
    cdef readonly size_t memory  # bytes
    cdef size_t _cap
    cdef list _aids
    cdef dict _texts  # by length, the words that any aid holds, so that aids share them
    cdef list _census  # by length, how many words there are
    cdef Account _members, all_texts
    # By the length of the words, or of the longest:
    cdef Account _tables[TABLE_BLANKS + 1][MAX_WORD + 1]
    cdef Account _letters_exactly[MAX_WORD + 1]
    cdef Account _letters_up_to[MAX_WORD + 1]

    cdef bint holds(self, str word) except -1
    # These feed the words that have so many tiles, and that the rack makes or that start so.
    cdef int feed_rack(self, const Rack* rack, int least, int most, Found* found) except -1
    cdef int _feed_by_letters(
        self, const Rack* rack, int least, int most, Found* found, Account* table
    ) except -1
    cdef int feed_prefix(self, const uint8_t* prefix, int length, Found* found) except -1
    cdef int walk_prefix(
        self, const uint8_t* prefix, int length, int least, int most, Found* found
    ) except -1
    cdef WordTexts all_words(self)  # or None, until that aid has paid
    cdef Py_ssize_t count(self, int length) except -1  # how many words have this length


# Feeds the places whose bits are set in some lanes of 64, and says whether to stop.
cdef bint feed_hits(
    const uint64_t* hits, const uint32_t* lanes, size_t count, Found* found
) noexcept nogil
# As `Index.feed_rack` without the GIL, if the policy has nothing to decide. Says whether so.
cdef bint feed_settled(
    Index index, const Rack* rack, int least, int most, Found* found
) noexcept nogil
cdef void open_account(Index index, Account* account) noexcept
# Builds the aid, and sets `account.aid`, if it has paid and fits.
cdef int consider(Index index, Account* account, Aid aid) except -1
# Likewise, without waiting for it to pay.
cdef int demand(Index index, Account* account, Aid aid) except -1


cdef inline bint is_due(const Account* account) noexcept:
    return account.aid == NULL and account.steps >= account.due


cdef inline void charge(Account* account, long long steps, Py_ssize_t results) noexcept:
    """Note a query that went without the aid. `results` are strings that it would have had."""
    account.steps += steps + TEXT_STEPS * results
    account.queries += 1
    account.results += results
