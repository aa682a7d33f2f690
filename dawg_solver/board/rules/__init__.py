"""What a board, a move and a turn are, and what the rules allow."""
