"""KWG, the compiled format of Woogles, Macondo and MAGPIE. It does not name its tile set."""

import os

from dawg_solver._core.graph.kwg import MAX_NODES, read_nodes, write_nodes
from dawg_solver.errors import LexiconFileError, SkippedWordsWarning, warn
from dawg_solver.files.inputs import read_up_to
from dawg_solver.formats.contents import Contents, check_spelling
from dawg_solver.tiles import TileSet

_NODE_SIZE = 4
# A list of siblings may start at the last node that a pointer reaches, and run on past it.
_MAX_SIZE = (MAX_NODES + 255) * _NODE_SIZE


def read(path: str | os.PathLike[str], tiles: TileSet) -> Contents:
    data = read_up_to(path, _MAX_SIZE)
    try:
        if len(data) > _MAX_SIZE:
            raise LexiconFileError("it is larger than the format allows")
        graph = read_nodes(data, len(tiles.alphabet))
        check_spelling(graph, tiles)
    except LexiconFileError as error:
        from dawg_solver.formats.foreign import refuse_foreign

        refuse_foreign(path)
        raise LexiconFileError(
            f"{os.fsdecode(path)} is not a sound KWG file for the {tiles.name} tiles: {error}"
        ) from None
    return Contents(graph, tiles)


def check_name(contents: Contents, path: str | os.PathLike[str]) -> None:
    """Refuse a name under which English tiles would be read back as another language's."""
    from dawg_solver.formats.lexicon_names import implied_tiles

    if name := implied_tiles(path):
        own, english, implied = (
            TileSet.load(tiles).alphabet[:26] for tiles in (contents.tiles, "english", name)
        )
        if own == english != implied:
            raise LexiconFileError(
                f"a KWG file named {os.fsdecode(path)} is read with the {name} tiles, which would "
                f'turn these words into others; give `tiles="{name}"`, or choose another name'
            )


def pack(contents: Contents) -> bytes:
    """The DAWG and the GADDAG or, with a warning, the DAWG alone if only that fits."""
    alphabet = contents.tiles.alphabet
    named = len(TileSet.load("english").alphabet if contents.inferred else alphabet)
    unnamed = [bytes([number + 1]) for number in range(named, len(alphabet))]
    if used := contents.graph.find_run(unnamed):
        raise LexiconFileError(
            f"KWG cannot record the letter {alphabet[used[0] - 1]}, which no named tile set gave; "
            "choose the language's `tiles=`, or save as .dawg"
        )
    nodes, has_gaddag = write_nodes(contents.graph)
    if not has_gaddag:
        warn(
            "this lexicon's GADDAG is too large for KWG, so the file holds the DAWG alone: it has "
            "every word, but MAGPIE and Macondo cannot play with it. Leave out the words that "
            "are longer than the board (build it with `max_length=15`)",
            SkippedWordsWarning,
        )
    return nodes
