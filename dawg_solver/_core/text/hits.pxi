# Walks a graph from each unit of a stretch, and notes the words. A walk is no longer than the
# longest word, so the time is linear in the text.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

ctypedef struct Hit:
    uint32_t first, stop  # its units
    uint64_t identity  # its rank if the scan is ranked. Else its last eight tiles

ctypedef struct Scan:
    KeyGraph graph
    const Arc* root
    const uint32_t* before  # NULL unless it is ranked
    Unit* units  # followed by one that no word holds
    uint32_t next, stop  # the units to start from
    Hit* hits  # by start, and then by end
    Hit* full  # no walk starts once the hits reach this


cdef inline Hit* scan_plainly(Scan* scan, bint exact, bint ranked) noexcept nogil:
    """Go on until the starts are done or the hits are full, and return the end of the hits."""
    cdef KeyGraph graph = scan.graph
    cdef const Unit* units = scan.units
    cdef const uint32_t* before = scan.before
    cdef const Arc* arc
    cdef const Arc* step
    cdef Hit* hit = scan.hits
    cdef uint32_t first = scan.next, at
    cdef uint64_t identity, tile
    while first < scan.stop and hit < scan.full:
        if units[first].flags & OPENS:
            arc, at, identity = scan.root, first, 0
            while True:
                tile = units[at].symbol
                step = key_child(graph, arc, tile) if exact else child(graph.arcs, arc, tile)
                if step == NULL:
                    break
                if ranked:
                    identity += ends_word(arc) + before[step - graph.arcs] - before[arc.first]
                else:
                    identity = identity << 8 | tile
                arc, at = step, at + 1
                hit[0] = Hit(first, at, identity)
                hit += ends_word(arc)
        first += 1
    scan.next = first
    return hit


cdef Hit* _walk_widely(
    const Scan* scan, Reader reader, Hit* hit, Hit walked, const Arc* arc
) noexcept nogil:
    """Try every tile that stands next, since "ch" may be CH, or the end of a word and an H."""
    cdef const Unit* units = scan.units + walked.stop
    cdef const Arc* step
    cdef Hit further
    cdef int wide, width, tile
    for wide in range(-1, reader.wide_count):
        if wide < 0:
            tile, width = units[0].symbol, 1
        else:
            tile, width = reader.wide_tiles[wide], 0
            while reader.parts[wide][width] and reader.parts[wide][width] == units[width].symbol:
                width += 1
            if reader.parts[wide][width]:
                continue
        if tile <= reader.tile_count and (step := child(scan.graph.arcs, arc, tile)) != NULL:
            further = Hit(walked.first, walked.stop + width, walked.identity + ends_word(arc))
            further.identity += scan.before[step - scan.graph.arcs] - scan.before[arc.first]
            if ends_word(step):
                hit = _insert(scan, hit, further)
            hit = _walk_widely(scan, reader, hit, further, step)
    return hit


cdef Hit* _insert(const Scan* scan, Hit* end, Hit hit) noexcept nogil:
    cdef Hit* place = end
    while place > scan.hits and (place - 1).first == hit.first and (place - 1).stop > hit.stop:
        place[0] = (place - 1)[0]
        place -= 1
    place[0] = hit
    return end + 1


cdef Hit* scan_widely(Scan* scan, Reader reader) noexcept nogil:
    """As `scan_plainly`, always ranked, for a lexicon with tiles of several characters."""
    cdef Hit* hit = scan.hits
    while scan.next < scan.stop and hit < scan.full:
        if scan.units[scan.next].flags & OPENS:
            hit = _walk_widely(scan, reader, hit, Hit(scan.next, scan.next, 0), scan.root)
        scan.next += 1
    return hit
