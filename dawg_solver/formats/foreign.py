"""Other programs' compiled lexicons, known well enough to say what to bring instead."""

import os

from dawg_solver.errors import LexiconFileError
from dawg_solver.files.inputs import open_input
from dawg_solver.formats import suffix_of


def refuse_foreign(path: str | os.PathLike[str]) -> None:
    """Raise if this is Quackle's .dawg, Zyzzyva's .dwg or a KBWG. A pipe is left unread."""
    if not os.path.isfile(path):
        return
    with open_input(path) as file:
        head = file.read(32).ljust(32, b"\xff")
    size, suffix = os.path.getsize(path), suffix_of(path)
    # Version 1 has a hash and a count, then its letters with spaces. Version 0 has 7-byte nodes.
    spaced = head[0] == 1 and b" " in head[22:25] and b" " in head[24:29]
    if spaced or (head.startswith(b"\0\0\1") and size % 7 == 0):
        whose = "Quackle's lexicon, in a .dawg format of its own"
        cure = "the word list that it was made from, or the .kwg file of the same lexicon"
    # A count of 4-byte edges, each of which ends with its letter.
    elif suffix == ".dwg" or (
        4 + 4 * int.from_bytes(head[:4], "little") == size and head[7:8].isupper()
    ):
        whose = "Zyzzyva's lexicon"
        cure = "its words as text: search for the pattern * in Zyzzyva, and save the list"
    # As KWG, but each node starts with its tile and flags. The first two have no tile.
    elif suffix == ".kbwg" or (head[0] == head[4] == 0x40 and 0 in head[:8] and size % 4 == 0):
        whose = "a KBWG, the format of wolges for very large lexicons"
        cure = "its word list, or a .kwg file"
    else:
        return
    raise LexiconFileError(f"{os.fsdecode(path)} is {whose}, which is not read here; bring {cure}")
