"""Positions on a board, and the moves in them."""
