"""Tile sets: a game's alphabet, with counts, values and spelling rules."""

from dawg_solver.tiles.tile_set import BLANK as BLANK
from dawg_solver.tiles.tile_set import MAX_TILES as MAX_TILES
from dawg_solver.tiles.tile_set import Tiles, TileSet
from dawg_solver.tiles.tile_set import _restore as _restore  # pickles name it here

__all__ = ["TileSet", "Tiles"]
