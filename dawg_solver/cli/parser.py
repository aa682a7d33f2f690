"""The argument parser of one command, and the options that several commands share."""

from __future__ import annotations

import argparse
import os
import sys

from dawg_solver.errors import DawgSolverError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from dawg_solver.lexicon.lexicon import IndexMode, Lexicon

LEXICON_HELP = "english, moby, common, a .dawg or .kwg file, or a word list"
_OPERAND = "\0"  # marks an argument that stood after "--"; no real argument can hold it


class Parser(argparse.ArgumentParser):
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
        """Show these uses in --help. Each is what follows the command's name."""
        lines = [f"  {self.prog} {line}".rstrip() for line in arguments]
        self.epilog = "\n".join(["examples:" if len(lines) > 1 else "example:", *lines])

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print JSON Lines")

    def add_tiles(self) -> None:
        self.add_argument("--tiles", metavar="NAME_OR_FILE", help="a bundled or TOML tile set")

    def add_lexicon_options(self) -> None:
        """Add --lexicon and --tiles, which `open_lexicon` reads."""
        self.add_argument(
            "--lexicon",
            metavar="NAME_OR_FILE",
            help=f"{LEXICON_HELP} (default: $DAWG_SOLVER_LEXICON, else english)",
        )
        self.add_tiles()

    def add_lexicon_operand(self) -> None:
        """Like `add_lexicon_options`, for a command whose one operand is the lexicon."""
        self.add_argument("source", nargs="?", metavar="LEXICON", help="the same as --lexicon")
        self.add_lexicon_options()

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
        raise DawgSolverError(f"{message} (see {self.prog} --help)")


class _Formatter(argparse.RawDescriptionHelpFormatter):
    def __init__(self, prog: str) -> None:
        try:  # left to itself argparse imports shutil for this, which slows every start
            width = min(os.get_terminal_size().columns or 80, 100)
        except OSError:
            width = 80
        super().__init__(prog, width=width - 2)

    def _format_action_invocation(self, action: argparse.Action) -> str:
        if hasattr(action, "optional_value"):
            return f"{', '.join(action.option_strings)}[={action.metavar or action.dest.upper()}]"
        return super()._format_action_invocation(action)

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: Any = None) -> None:
        """Name only the operands: the options are listed right below."""
        operands = [self._format_args(a, a.dest) for a in actions if not a.option_strings]
        line = " ".join(["%(prog)s", *operands, "[OPTION...]"])
        super().add_usage(usage or line, actions, groups, prefix)


def count(text: str) -> int:
    """The type of an argument that is a whole number, 0 or more."""
    if not (text.isascii() and text.isdecimal() and len(text) < 19):
        raise argparse.ArgumentTypeError(f"expected a whole number, 0 or more, not {text!r}")
    return int(text)


def positive(text: str) -> int:
    """The type of an argument that is a whole number, 1 or more."""
    if not (text.isascii() and text.isdecimal() and len(text) < 19 and int(text)):
        raise argparse.ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)


def lexicon_name(args: argparse.Namespace) -> str:
    named = {args.lexicon, getattr(args, "source", None)} - {None}
    if len(named) > 1:
        raise DawgSolverError("give one lexicon: either LEXICON or --lexicon")
    if "" in named:  # most likely an unset shell variable, so the default would mislead
        raise DawgSolverError("the lexicon's name is empty; name a bundled lexicon or a file")
    return str(named.pop()) if named else os.environ.get("DAWG_SOLVER_LEXICON") or "english"


def open_lexicon(args: argparse.Namespace, *, index: IndexMode = "auto") -> Lexicon:
    """The lexicon that the options of `add_lexicon_options` ask for."""
    return load_with_progress(lexicon_name(args), args.tiles, index)


def load_with_progress(name: str, tiles: str | None, index: IndexMode) -> Lexicon:
    """Do as `load`, with a progress bar on a terminal while a long word list is compiled."""
    from dawg_solver.formats import has_compiled_suffix
    from dawg_solver.lexicon.lexicon import BUNDLED, Lexicon, _has_magic, load

    compiled = name in BUNDLED or has_compiled_suffix(name)
    if compiled or not sys.stderr.isatty() or not os.path.exists(name) or _has_magic(name):
        return load(name, tiles=tiles, index=index)
    from dawg_solver.cli.views.progress import ProgressBar

    with ProgressBar(f"Reading {name}") as bar:
        return Lexicon.from_file(name, tiles=tiles, index=index, progress=bar.update)
