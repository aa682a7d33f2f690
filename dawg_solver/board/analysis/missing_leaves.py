"""What to tell a player whose game has no leave values."""

from __future__ import annotations

from dawg_solver.board.rules.equipment import bundled_name, layout_for, recorded_name
from dawg_solver.board.rules.layout import Layout
from dawg_solver.errors import LeavesError
from dawg_solver.tiles import TileSet


def no_table_for(tiles: TileSet, layout: Layout | None) -> LeavesError:
    """The error for tiles that no bundled table suits."""
    if tiles.name.endswith("+"):
        usual = tiles.name.rstrip("+")
        return LeavesError(
            "the lexicon has letters that are not in its bag, so no leave values are chosen for it;"
            f" give its language's --tiles, or if that is {usual} say --leaves {usual}"
        )
    return LeavesError(
        f"no leave values are bundled for the {tiles.name} tiles; {how_to_train(tiles, layout)}"
    )


def how_to_train(tiles: TileSet, layout: Layout | None) -> str:
    """The command for these tiles and this layout. Capitals stand for the player's own files."""
    name = bundled_name(recorded_name(tiles))
    options = f"--lexicon WORDS --tiles {name or 'TILES'}"
    if layout and layout != layout_for(None, None, tiles):
        options += f" --layout {layout.bundled_name() or 'LAYOUT'}"
    file = f"{name or 'my'}-leaves.toml"
    return f"run `dawg-solver leaves --train {options} -o {file}`, then add --leaves {file}"
