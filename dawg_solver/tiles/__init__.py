"""Tile sets: a game's alphabet, with counts, values and spelling rules."""

from dawg_solver.tiles.tile_set import BLANK as BLANK
from dawg_solver.tiles.tile_set import MAX_TILES as MAX_TILES
from dawg_solver.tiles.tile_set import Tiles, TileSet
from dawg_solver.tiles.tile_set import _restore as _restore  # pickles name it here

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dawg_solver.tiles.aliases import Order, Rack
else:

    def __getattr__(name: str) -> object:
        if name not in ("Order", "Rack"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from dawg_solver.tiles.aliases import Order, Rack

        return Order if name == "Order" else Rack


__all__ = ["Order", "Rack", "TileSet", "Tiles"]
