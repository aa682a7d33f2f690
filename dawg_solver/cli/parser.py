"""The argument parser of one command."""

from __future__ import annotations

import argparse

from dawg_solver.cli.options import Options
from dawg_solver.cli.terminal import screen_width
from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_OPERAND = "\0"  # marks an argument that stood after "--"; no real argument can hold it
_OF_LISTS = ("--column", "--encoding", "--format", "--keep-", "--letters-only", "--weight-")


class Parser(argparse.ArgumentParser, Options):
    """Options may stand anywhere and are never abbreviated. Mistakes raise DawgSolverError."""

    def __init__(self, command: str, summary: str) -> None:
        super().__init__(
            prog=f"dawg-solver {command}",
            description=f"{summary[0].upper()}{summary[1:]}.",
            formatter_class=_Formatter,
            allow_abbrev=False,
        )
        self._defaults_when_bare: dict[str, str] = {}
        self.register("type", None, lambda text: text.removeprefix(_OPERAND))

    def examples(self, *arguments: str) -> None:
        lines = [f"  {self.prog} {line}".rstrip() for line in arguments]
        self.epilog = "\n".join(["examples:" if len(lines) > 1 else "example:", *lines])

    def section(self, title: str) -> Callable[..., Any]:
        return self.add_argument_group(title).add_argument

    def add_optional_value(self, *flags: str, bare: str, **options: Any) -> None:
        """Add an option whose value binds only with `=`. Alone it means `--flag=BARE`."""
        self.add_argument(*flags, **options).optional_value = True  # type: ignore[attr-defined]
        self._defaults_when_bare |= dict.fromkeys(flags, bare)

    def parse(self, arguments: list[str]) -> argparse.Namespace:
        end = arguments.index("--") if "--" in arguments else len(arguments)
        bare = self._defaults_when_bare
        words = [f"{word}={bare[word]}" if word in bare else word for word in arguments[:end]]
        # parse_intermixed_args loses the "--" itself between its two passes.
        words += [_OPERAND + word if word[:1] == "-" else word for word in arguments[end + 1 :]]
        if "-h" not in words and "--help" not in words:
            self.usage = ""  # or parse_intermixed_args formats it in advance, on every run
        return self.parse_intermixed_args(words)

    def error(self, message: str) -> NoReturn:
        message = message.replace(_OPERAND, "").replace("\\x00", "")
        if message.startswith("unrecognized") and any(flag in message for flag in _OF_LISTS):
            message += "; to read a word list with such an option, compile it with `build` first"
        raise DawgSolverError(f"{message} (see {self.prog} --help)")


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        # Left to itself argparse imports shutil for the width, which slows every start.
        super().__init__(prog, width=min(screen_width(), 100) - 2)

    def _format_action_invocation(self, action: argparse.Action) -> str:
        if hasattr(action, "optional_value"):
            return f"{', '.join(action.option_strings)}[={action.metavar or action.dest.upper()}]"
        return super()._format_action_invocation(action)

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: Any = None) -> None:
        """Name only the operands: the options are listed right below."""
        operands = [self._format_args(a, a.dest) for a in actions if not a.option_strings]
        line = " ".join(["%(prog)s", *operands, "[OPTION...]"])
        super().add_usage(usage or line, actions, groups, prefix)
