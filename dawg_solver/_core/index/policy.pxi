# When to build an aid. This is the only place that decides it.
#
# Every query is charged to the accounts of the aids that it lacked. In the mode "auto" an aid is
# built once two things hold:
#
# - It would have saved a fair share of the steps that building it takes. So a process that asks
#   once builds nothing. One that has asked so often is likely to go on, and if it does not, the aid
#   has cost it a few times what its queries did.
# - It would have made those queries enough times faster to be worth its memory. The larger it is,
#   the more it must gain: on millions of words, a scan of them all can be no quicker than a walk.
#
# "now" builds an aid for the first query that it serves, and "never" builds none. No mode passes
# MEMORY_CAP. An aid never changes once built, and other threads walk while it is being built.

from libc.limits cimport LLONG_MAX

MEMORY_CAP = 256 * 1024 * 1024  # bytes a lexicon
MOST_WORDS_FOR_TEXTS = 1_000_000  # in a warmed lexicon. See `Index.prepare_to_share`

cdef double LEAST_GAIN = 1.25  # times faster, for an aid that takes no memory
cdef double BYTES_PER_GAIN = 20e6  # and one time more for each of these
cdef enum:
    SHARES = 8  # an aid must have saved one of so many shares of its cost
    PLAN_STEPS = 4  # for each word in the lexicon, since a plan may need them counted


cdef class Aid:
    """Something that answers one kind of query sooner than a walk."""

    cdef int plan(self, Index index) except -1:
        raise NotImplementedError

    cdef long long steps_for(self, const Account* account) noexcept:
        return account.queries * self.query_steps + account.results

    cdef bint build(self, Index index, size_t budget) except -1:
        raise NotImplementedError


cdef void open_account(Index index, Account* account) noexcept:
    account[0] = Account(NULL, 0, 0, 0, LLONG_MAX)
    if index.mode != "never":
        account.due = PLAN_STEPS * index.graph.words if index.mode == "auto" else 0


cdef int consider(Index index, Account* account, Aid aid) except -1:
    return _build(index, account, aid, index.mode == "now")


cdef int demand(Index index, Account* account, Aid aid) except -1:
    return account.due != LLONG_MAX and _build(index, account, aid, True)


cdef int _build(Index index, Account* account, Aid aid, bint at_once) except -1:
    cdef long long due = account.due
    account.due = LLONG_MAX  # keeps other threads out, and stays if the aid cannot be had
    try:
        aid.plan(index)
        if (at_once or _has_paid(account, aid)) and _build_within_cap(index, aid):
            index._aids.append(aid)
            account.aid = <PyObject*>aid
    except MemoryError:
        pass  # the walk needs no aid
    except BaseException:
        account.due = due
        raise
    return 0


cdef bint _has_paid(Account* account, Aid aid) noexcept:
    """Whether to build the aid. If not, notes when to think again."""
    cdef long long aided = aid.steps_for(account), saved = account.steps - aided
    cdef long long share = aid.build_steps // SHARES
    if account.steps < aided * (LEAST_GAIN + aid.memory / BYTES_PER_GAIN):
        account[0] = Account(NULL, 0, 0, 0, aid.build_steps + 1)  # later queries may be others
        return False
    if saved < share:
        account.due = account.steps + share - saved
        return False
    return True


cdef bint _build_within_cap(Index index, Aid aid) except -1:
    cdef size_t estimate = aid.memory, budget = index._cap - min(index.memory, index._cap)
    if estimate > budget:
        return False
    index.memory += estimate  # at once, so that builds in other threads see it
    try:
        if not aid.build(index, budget):
            return False
        index.memory += aid.memory
        return True
    finally:
        index.memory -= estimate
