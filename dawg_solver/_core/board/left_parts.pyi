from typing import Self, final

from .survey import Survey

@final
class LeftParts:
    def __new__(cls, survey: Survey) -> Self: ...
