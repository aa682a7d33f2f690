"""Which move is best: leaves, advice, endgames and simulation."""
