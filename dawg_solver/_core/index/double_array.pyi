from typing import Self, final

from ..graph.graph import Graph
from .index import Part

@final
class DoubleArray(Part):
    def __new__(cls, graph: Graph) -> Self: ...
