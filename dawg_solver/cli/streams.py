"""Standard input, output and error, and the exit statuses."""

from __future__ import annotations

import io
import sys

from dawg_solver.errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

FOUND = 0
NOTHING = 1
BAD_INPUT = 2

MAX_REPLY = 10_000  # characters in the answer to a prompt

_BREAKS = (*b"\t\n\v\f\r\x85", 0x2028, 0x2029)
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0))
_REORDERING = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))  # they turn the rest of a line round
_shown: dict[int, str] = {}
_shown_in_json: dict[int, str] = {}
_encoders: list[Callable[[object], str]] = []


def printable(text: object) -> str:
    """The one way to show a user's text: it cannot break a line or a field, nor drive a terminal.

    Tabs and line ends become spaces, and other controls are spelled out, as in \\x1b. None is "".
    """
    text = "" if text is None else str(text)
    if text.isprintable():
        return text
    if not _shown:
        _shown.update({code: ascii(chr(code))[1:-1] for code in _CONTROLS + _REORDERING})
        _shown.update(dict.fromkeys(_BREAKS, " "))
    return text.translate(_shown).encode(errors="backslashreplace").decode()


def as_flags(message: object) -> str:
    """A message of the library's, with the keywords that it names spelled as flags.

    The library writes `column=`, `min_length=2`, `format="csv"` and `adopt=True`, in backticks.
    They become --column, --min-length 2, --format csv and --adopt.
    """
    if "`" not in (text := str(message)):
        return text
    import re

    def flag(keyword: re.Match[str]) -> str:
        name, value = keyword[1].replace("_", "-"), keyword[2].strip("\"'")
        value = f'"{value}"' if " " in value else value
        return f"--{name}" if value in ("", "True") else f"--{name} {value}"

    return re.sub(r"`([a-z][a-z_]*)=([^`]*)`", flag, text)


def complain(message: object) -> None:
    """Print an error or a warning, on one line."""
    remark(f"dawg-solver: {message}")


def remark(*lines: object) -> None:
    """Print lines for people, such as a summary, on standard error."""
    try:  # noqa: SIM105
        sys.stderr.write("".join([printable(as_flags(line)) + "\n" for line in lines]))
    except OSError:
        pass  # a traceback would end the program with 1, which means "nothing found"


def print_lines(lines: Iterable[str]) -> None:
    """Print in one write: a terminal's stream would make one for each line."""
    sys.stdout.write("\n".join([*lines, ""]))


def print_json(record: object) -> None:
    """Print one line of JSON, and flush it for a script that is waiting."""
    sys.stdout.write(json_line(record) + "\n")
    sys.stdout.flush()


def json_line(record: object) -> str:
    """JSON in which letters stand as they are, and whatever `printable` would change is escaped."""
    if not _encoders:  # `json.dumps` would make one for every line
        from json import JSONEncoder

        _encoders.append(JSONEncoder(ensure_ascii=False, check_circular=False).encode)
    text = _encoders[0](record)
    if text.isprintable():
        return text
    if not _shown_in_json:
        _shown_in_json.update(
            {code: f"\\u{code:04x}" for code in _CONTROLS + _REORDERING + _BREAKS}
        )
    return text.translate(_shown_in_json).encode(errors="backslashreplace").decode()


def ask(prompt: str) -> str | None:
    """The one way to prompt: the reply, stripped, or None at the end of the input.

    Raises LimitError past `MAX_REPLY`. Do not ask again then, since the line may have no end.
    """
    if hasattr(sys.stdin, "reconfigure") and sys.stdin.errors != "replace":
        sys.stdin.reconfigure(errors="replace")
    try:
        reply = _typed(prompt) if sys.stdin.isatty() and sys.stdout.isatty() else _piped(prompt)
    except EOFError:
        print()
        return None
    except KeyboardInterrupt:
        print(flush=True)  # so that the shell's prompt starts a line
        raise
    if len(reply) > MAX_REPLY:
        raise LimitError(f"standard input: a line is over the limit of {MAX_REPLY:,} characters")
    return reply.removeprefix("\ufeff").strip()


def _typed(prompt: str) -> str:
    try:  # noqa: SIM105
        import readline  # noqa: F401  (importing it gives `input` line editing)
    except ImportError:
        pass
    return input(printable(prompt))


def _piped(prompt: str) -> str:
    print(printable(prompt), end="", flush=True)
    if not (line := sys.stdin.readline(MAX_REPLY + 1)):
        raise EOFError
    reply = line.removesuffix("\n")
    if not sys.stdin.isatty():  # a terminal would have echoed it
        print(printable(reply.rstrip()) if len(reply) <= MAX_REPLY else "")
    return reply


def input_batches() -> Iterator[list[str]]:
    """The lines of standard input that have come, stripped. Output is flushed before each wait."""
    from dawg_solver.files.text import TextReader

    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(line_buffering=False)  # which python -u asks for
    for batch in TextReader(sys.stdin.buffer, limit=None, interactive=True).batches():
        yield list(map(str.strip, batch))
        sys.stdout.flush()


def input_lines() -> Iterator[tuple[int, str]]:
    """The same one by one, numbered."""
    return enumerate((line for batch in input_batches() for line in batch), 1)
