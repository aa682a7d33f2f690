"""Puzzles: `crossword`, `wordle`, and the Perl Weekly Challenge's `dates`, `emails`, `queens`."""
