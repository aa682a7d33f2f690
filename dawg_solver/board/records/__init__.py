"""Boards and games as text: grids, lists of moves and GCG."""
