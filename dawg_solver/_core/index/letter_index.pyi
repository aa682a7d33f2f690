from typing import Self, final

from .index import Part

@final
class LetterIndex(Part):
    def __new__(cls, shortest: int, longest: int) -> Self: ...
