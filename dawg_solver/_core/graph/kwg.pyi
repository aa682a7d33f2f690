from .graph import Graph

MAX_NODES: int

def read_nodes(data: bytes, tile_count: int) -> Graph:
    """The graph of the words in a KWG node array. Raises LexiconFileError."""

def write_nodes(graph: Graph, limit: int = ...) -> tuple[bytes, bool]:
    """A node array, and whether the GADDAG has fitted into it. Raises LexiconFileError."""
