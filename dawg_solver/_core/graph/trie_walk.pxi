# Reads the words of a pygtrie trie from its nodes, with no string or tuple made for any of them.
#
# A node has a `value`, which is True where a word ends, and `children`: a dict from tile to node,
# or an only child's `step` and `node`, or the one object that stands for no children.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from ..base.limits cimport MAX_WORD
from ..base.pace cimport breathe


cdef int add_trie_words(
    WordBuffer buffer, node, dict numbers, no_children, uint8_t* word, int length
) except -1:
    """Add the words at and below a node, whose path is the first `length` tiles of `word`."""
    while True:
        if node.value is True:
            breathe(buffer.added)
            memcpy(buffer.next_word(), word, length)
            buffer.commit(length)
        children = node.children
        if children is no_children:
            return 0
        if length == MAX_WORD:
            raise ValueError("the trie is too deep")
        if isinstance(children, dict):
            break
        word[length], node = numbers[children.step], children.node
        length += 1
    for tile, node in (<dict>children).items():
        word[length] = numbers[tile]
        add_trie_words(buffer, node, numbers, no_children, word, length + 1)
    return 0
