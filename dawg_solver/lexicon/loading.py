"""Opens a lexicon by its name or its path, whichever kind of file that is."""

from __future__ import annotations

import os

from dawg_solver.files import DATA
from dawg_solver.formats import dawg, stem_of, suffix_of
from dawg_solver.lexicon.lexicon import Lexicon
from dawg_solver.tiles import TileSet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dawg_solver.tiles import Tiles
    from dawg_solver.type_aliases import IndexMode, Progress

BUNDLED = ("english", "moby", "common", "modern", "offensive")


def load(
    source: str | os.PathLike[str] = "english",
    *,
    tiles: Tiles | None = None,
    index: IndexMode = "auto",
    keep_notes: bool = False,
    keep_weights: bool = False,
    keep_spelling: bool = False,
    progress: Progress | None = None,
) -> Lexicon:
    """Open a bundled lexicon by name, a .dawg or .kwg file, or a word list.

    `index` says when to build the in-memory index that speeds up repeated queries: "auto" once it
    has paid for itself, "now" without waiting, or "never". The other options are for a word list,
    as in `Lexicon.from_file`: a compiled lexicon has the columns that it was built with.
    """
    path = os.fsdecode(source)
    if source in BUNDLED:
        path = os.path.join(DATA, "lexicons", f"{source}.dawg")
    elif isinstance(source, str) and source.isalnum() and not os.path.exists(source):
        from errno import ENOENT

        reason = f"No such file, nor a bundled lexicon ({', '.join(BUNDLED)})"
        raise FileNotFoundError(ENOENT, reason, source)
    if suffix_of(path) == ".kwg":
        from dawg_solver.formats import kwg, lexicon_names

        if tiles is None:
            tiles = lexicon_names.implied_tiles(path) or "english"
        contents = kwg.read(path, TileSet.load(tiles))
        return Lexicon.from_contents(contents, index, name=stem_of(path))
    if suffix_of(path) == ".dawg" or dawg.has_magic(path):
        lexicon = Lexicon.from_contents(dawg.read(path), index, name=stem_of(path))
        return lexicon if tiles is None else lexicon.with_tiles(tiles)
    from dawg_solver.formats.wordlist import ListOptions, load_word_list

    contents, summary = load_word_list(path, ListOptions.among(locals()))
    return Lexicon.from_contents(contents, index, summary, stem_of(path))
