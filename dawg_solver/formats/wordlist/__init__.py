"""Word lists as people save them. No word is dropped or changed without the summary saying so."""

from dawg_solver.formats.wordlist.list_file import ListOptions
from dawg_solver.formats.wordlist.reading import (
    FORMATS,
    load_word_list,
    read_key_lists,
    read_word_lists,
    words_in_order,
)
from dawg_solver.formats.wordlist.summary import BuildSummary

__all__ = [
    "FORMATS",
    "BuildSummary",
    "ListOptions",
    "load_word_list",
    "read_key_lists",
    "read_word_lists",
    "words_in_order",
]
