"""Entries of a list, and rows of a lexicon, on their way to a graph and its columns."""
