from typing import Self, final

from .index import Part

@final
class AnagramTable(Part):
    def __new__(cls, length: int, blanks: int) -> Self: ...
