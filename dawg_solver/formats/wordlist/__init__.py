"""Word lists as people save them. No word is dropped or changed without the summary saying so."""

from dawg_solver.formats.wordlist.known import FORMATS
from dawg_solver.formats.wordlist.reading import read_word_lists, words_in_order
from dawg_solver.formats.wordlist.summary import BuildSummary

__all__ = ["FORMATS", "BuildSummary", "read_word_lists", "words_in_order"]
