"""Everything that the package raises for bad input. Each message names the cause and the cure."""


class DawgSolverError(ValueError):
    """The base of all errors caused by bad input."""


class RackError(DawgSolverError):
    """A rack that the tile set cannot make, or that does not fit the question asked."""


class WordError(DawgSolverError):
    """A word that a lexicon cannot hold, or does not hold.

    `reason` is "empty", "not letters", "no such tile", "too long" or "not found".
    """

    def __init__(self, message: str, word: str = "", reason: str = "") -> None:
        super().__init__(message)
        self.word = word
        self.reason = reason


class PatternError(DawgSolverError):
    """A malformed search pattern. `position` is the index of the fault in `pattern`."""

    def __init__(self, message: str, pattern: str = "", position: int = 0) -> None:
        super().__init__(message)
        self.pattern = pattern
        self.position = position


class TileSetError(DawgSolverError):
    """An unknown or malformed tile set."""


class LexiconFileError(DawgSolverError):
    """A compiled lexicon that is damaged, foreign or too new, or that a format cannot hold."""


class WordListError(DawgSolverError):
    """A word list that cannot be read without guessing."""


class EncodingError(DawgSolverError):
    """A file that is not text, or not in the encoding named."""


class LimitError(DawgSolverError):
    """Input past one of the documented limits."""


class BoardError(DawgSolverError):
    """A malformed board, layout or position."""


class MoveError(DawgSolverError):
    """A move that is malformed or against the rules."""


class GameRecordError(DawgSolverError):
    """A broken game record. `line` counts from 1, and is 0 if no one line is at fault."""

    def __init__(self, message: str, line: int = 0) -> None:
        super().__init__(message)
        self.line = line


class LeavesError(DawgSolverError):
    """A table of leave values that is missing, damaged, or made for other tiles."""


class CardboxError(DawgSolverError):
    """A cardbox that is foreign, damaged, too new or cannot be written, or a card not in it."""


class PuzzleError(DawgSolverError):
    """Bad input to one of the puzzles."""


class SkippedWordsWarning(UserWarning):
    """Some words or lines were left out of a lexicon, or a guess was made in reading them."""


class MismatchWarning(UserWarning):
    """Something is used with another lexicon or other tiles than it was meant for."""


def counted(number: float, thing: str, plural: str = "") -> str:
    """The one way to make a plural in a message: "1 word", "1,316 words"."""
    return f"{number:,.0f} {thing if round(number) == 1 else plural or thing + 's'}"


def warn(message: str, category: type[Warning]) -> None:
    """Warn at the first line outside this package."""
    import sys
    import warnings

    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)
