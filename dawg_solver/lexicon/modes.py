"""Types in the signatures of Lexicon. They stand apart so that a lookup need not import typing."""

from typing import Literal, TypeAlias

IndexMode: TypeAlias = Literal["auto", "now", "never"]
