"""Positions and games as text: grids, CGP and GCG."""
