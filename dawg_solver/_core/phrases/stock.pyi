from typing import Self, final

from ..base.codec import Codec

@final
class Stock:
    def __new__(cls, codec: Codec, text: bytes, words: list[str]) -> Self: ...
