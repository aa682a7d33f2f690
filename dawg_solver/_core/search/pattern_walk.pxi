# Depth-first walks of the DAWG with a pattern and filters.
#
# All the ways in which a prefix can match are followed at once, as the bits of one number: bit n
# means "n places are still to fill". So no pattern costs more than one visit to each prefix.
#
# However a word matches, its literals take the same tiles. So they are simply added to the rack.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ..base.limits cimport MAX_WORD
from ..base.pace cimport tick
from ..base.platform cimport lowest_bit
from ..graph.found cimport Found, keep
from ..graph.graph cimport LONG, WIDE, Arc, Graph, child_at_bit, ends_word, length_bits
from ..graph.selection cimport has_tile
from .pattern cimport Pattern, Query

ctypedef struct Tally:  # for one tile
    int used, held, needed

ctypedef struct Debt:  # what is left of the rack's blanks and of `contains`
    int blanks, missing
    int vowels  # in the word so far
    uint32_t signs  # of tiles that are missing

ctypedef struct Walk:
    const Arc* arcs
    const uint32_t* below  # NULL, or see TilesBelow
    const Query* restriction  # the query, if it is restricted
    Found* found
    uint8_t word[MAX_WORD + 1]
    uint32_t signs[MAX_WORD + 1]  # by places left, the signs of the literals among them
    # For `_fill_places`:
    uint64_t masks[MAX_WORD + 1]  # by places left, the tiles that fit the next
    # For `_match`:
    uint64_t stars  # bit n: a star stands before the last n places
    uint64_t fills[256]  # by tile, the places that it fits
    uint64_t stays[256]  # by tile, the stars that take it
    uint32_t wanted[MAX_WORD + 2]  # by depth, the bits of `Arc.lengths` worth following
    bint counting  # whether `tallies` and debts are kept
    Tally tallies[256]
    uint8_t* dead  # NULL, or by `Arc.first`: see `_match_unless_dead`


cdef inline uint32_t _sign(int tile) noexcept nogil:
    """A tile's bit in TilesBelow. In a large alphabet several tiles share one."""
    return 1u << (tile & 31)


cdef inline bint _lacks(const Walk* w, const Arc* arc, uint32_t signs) noexcept nogil:
    """Whether one of these tiles is known to lie on no path from `arc`, which has arcs."""
    return w.below != NULL and (signs & ~w.below[arc.first]) != 0


# The functions that descend return true when the walk must stop. Each is given the arc just
# taken and the length of the word so far.

cdef inline bint _fill_last(Walk* w, const Arc* arc, int depth) noexcept nogil:
    cdef uint64_t choices = arc.mask & w.masks[1]
    cdef const Arc* step
    while choices:
        step = child_at_bit(w.arcs, arc, choices & -choices)
        choices &= choices - 1
        w.word[depth] = step.tile
        if ends_word(step) and keep(w.found, w.word, depth + 1):
            return True
    return False


cdef bint _fill_places(Walk* w, const Arc* arc, int depth, int left) noexcept nogil:
    """Descend with two or more places `left`, and no stars, counting or WIDE tiles."""
    cdef const Arc* steps = w.arcs + arc.first
    cdef const Arc* step
    cdef uint64_t hopeful = 0, choices = arc.mask & w.masks[left], following = w.masks[left - 1]
    cdef int i, shift = min(left - 1, <int>LONG)
    if choices == arc.mask:  # judged without branches, which would be mispredicted
        for i in range(arc.degree - 1, -1, -1):
            hopeful += hopeful + ((steps[i].lengths >> shift) & ((steps[i].mask & following) != 0))
        choices = 0
    while choices:
        step = child_at_bit(w.arcs, arc, choices & -choices)
        choices &= choices - 1
        i = (step.lengths >> shift) & ((step.mask & following) != 0)
        hopeful |= <uint64_t>i << (step - steps)
    while hopeful:
        step = steps + lowest_bit(hopeful)
        hopeful &= hopeful - 1
        w.word[depth] = step.tile
        if left == 2:
            if _fill_last(w, step, depth + 1):
                return True
        elif not _lacks(w, step, w.signs[left - 2]) and _fill_places(w, step, depth + 1, left - 1):
            return True
    return tick(&w.found.pace, 2 + arc.degree)


cdef inline Debt _pay(Debt debt, const Tally* tally, int tile) noexcept nogil:
    debt.blanks -= tally.used >= tally.held
    debt.missing -= tally.used < tally.needed
    if tally.used + 1 == tally.needed:
        debt.signs &= ~_sign(tile)
    return debt


cdef inline bint _permits(const Walk* w, int depth, int tile, Debt* debt) noexcept nogil:
    """Whether the clues and the count of vowels let this tile come next. Counts it if a vowel."""
    cdef const Query* query = w.restriction
    debt.vowels += has_tile(&query.vowels, tile)
    return (
        has_tile(&query.fits[depth], tile)
        and w.tallies[tile].used < query.most_copies[tile]
        and query.least_vowels - (query.most - depth - 1) <= debt.vowels <= query.most_vowels
    )


cdef inline bint _is_settled(const Walk* w, Debt debt) noexcept nogil:
    """Whether the word so far holds all that it must."""
    return not debt.missing and (w.restriction == NULL or debt.vowels >= w.restriction.least_vowels)


cdef bint _match(Walk* w, const Arc* arc, int depth, uint64_t ways, Debt debt) noexcept nogil:
    """Descend with any query."""
    cdef const Arc* step
    cdef uint32_t ahead, wanted = w.wanted[depth + 1]
    cdef uint64_t after
    cdef Debt rest = debt
    cdef int i, tile, left
    for i in range(arc.degree):
        step = w.arcs + arc.first + i
        tile = w.word[depth] = step.tile
        after = ((ways & w.fills[tile]) >> 1) | (ways & w.stays[tile])
        if w.counting:
            rest = _pay(debt, &w.tallies[tile], tile)
            if w.restriction != NULL and not _permits(w, depth, tile, &rest):
                continue
        if not after or rest.blanks < 0:
            continue
        ahead = step.lengths & wanted
        if ahead & after & 1 and _is_settled(w, rest) and keep(w.found, w.word, depth + 1):
            return True
        left = lowest_bit(after)
        if not ahead >> min(max(left, rest.missing, 1), <int>LONG):
            continue
        if _lacks(w, step, w.signs[left] | rest.signs):
            continue
        if w.dead != NULL:
            if _match_unless_dead(w, step, depth + 1, after, rest):
                return True
            continue
        w.tallies[tile].used += 1
        if _match(w, step, depth + 1, after, rest):
            return True
        w.tallies[tile].used -= 1
    return tick(&w.found.pace, 2 + 2 * arc.degree)


cdef inline bint _match_unless_dead(
    Walk* w, const Arc* arc, int depth, uint64_t ways, Debt debt
) noexcept nogil:
    """Descend, unless another prefix that came to this state and got as far found nothing.

    If nothing below a state matches the last n places and the star before them, then nothing
    matches any longer end of the pattern. `dead` holds 64 - n for the least such n, or 0.
    """
    cdef size_t before = w.found.total
    if w.dead[arc.first] + lowest_bit(ways) >= 64:
        return False
    if _match(w, arc, depth, ways, debt):
        return True
    if w.found.total == before and ways & w.stars:
        w.dead[arc.first] = max(w.dead[arc.first], 64 - lowest_bit(ways & w.stars))
    return False


cdef void _start_matching(Walk* w, const Query* query, int tile_count) noexcept nogil:
    cdef const Pattern* pattern = &query.pattern
    cdef int tile, place
    w.stars = 0
    for place in range(pattern.size + 1):
        w.stars |= ((pattern.stars >> place) & 1) << (pattern.size - place)
    for tile in range(1, tile_count + 1):
        w.fills[tile] = w.stays[tile] = 0
        if has_tile(&query.allowed, tile):
            w.stays[tile] = w.stars
            for place in range(pattern.size):
                w.fills[tile] = (w.fills[tile] | has_tile(&pattern.places[place], tile)) << 1


cdef Debt _start_counting(Walk* w, const Query* query, int tile_count) noexcept nogil:
    cdef Debt debt = Debt(MAX_WORD, query.contains.size, 0, 0)
    cdef int i
    memset(w.tallies, 0, (tile_count + 1) * sizeof(Tally))
    for i in range(query.contains.size):
        w.tallies[query.contains.tiles[i]].needed += 1
        debt.signs |= _sign(query.contains.tiles[i])
    if query.rack.size >= 0:
        debt.blanks = query.rack.blanks
        for i in range(query.rack.size - query.rack.blanks):
            w.tallies[query.rack.tiles[i]].held += 1
        for i in range(query.pattern.size):
            w.tallies[query.pattern.literals[i]].held += 1
    return debt


cdef void walk_pattern(
    Graph graph, const uint32_t* below, const Query* query, Found* found
) noexcept nogil:
    """Add the words that answer a query to `found`, in alphabet order."""
    cdef const Pattern* pattern = &query.pattern
    cdef int i, literal, literals = 0, size = pattern.size
    cdef int least = max(query.least, size, query.contains.size, 1)
    cdef int most = min(query.most, graph.longest, MAX_WORD if pattern.stars else size)
    cdef Walk w
    w.arcs, w.below, w.found = graph.arcs, below, found
    w.counting = query.rack.size >= 0 or query.contains.size > 0 or query.restricted
    w.restriction = query if query.restricted else NULL
    w.signs[0] = 0
    for i in range(1, size + 1):
        literal = pattern.literals[size - i]
        literals += literal != 0
        w.signs[i] = w.signs[i - 1] | (_sign(literal) if literal else 0)
        w.masks[i] = pattern.places[size - i].bits[0] & query.allowed.bits[0]
    if query.rack.size >= 0:
        most = min(most, query.rack.size + literals)
    if least > most:
        return
    if size > 1 and not (pattern.stars or w.counting or graph.tile_count >= WIDE):
        _fill_places(&w, &graph.root, 0, size)
        return
    for i in range(most + 2):
        w.wanted[i] = length_bits(least - i, most - i)
    _start_matching(&w, query, graph.tile_count)
    w.dead = NULL
    # Only without counts and lengths does what lies below a state not depend on the way there.
    if w.stars > 1 and not w.counting and least == size and most == graph.longest:
        w.dead = <uint8_t*>calloc(graph.transitions + 1, 1)
    cdef Debt debt = _start_counting(&w, query, graph.tile_count)
    _match(&w, &graph.root, 0, (<uint64_t>1) << size, debt)
    free(w.dead)
