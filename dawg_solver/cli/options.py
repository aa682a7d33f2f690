"""The options that several commands share, and the lexicon that they name. Needs no argparse."""

from __future__ import annotations

import os
import sys

from dawg_solver.errors import DawgSolverError, LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Callable
    from typing import Any, NoReturn

    from dawg_solver.keys import KeySet
    from dawg_solver.lexicon import Lexicon
    from dawg_solver.tiles import Tiles
    from dawg_solver.type_aliases import IndexMode

LEXICON_HELP = "english, modern, moby, common, offensive, a .dawg or .kwg file, or a word list"
_SHOWN = {"notes": "keep_notes", "weights": "keep_weights", "spelled": "keep_spelling"}


class Options:
    """What a command declares its arguments to: a `Parser`, or a `PlainParser`."""

    add_argument: Callable[..., Any]

    def examples(self, *arguments: str) -> None:
        """Show these uses in --help. Each is what follows the command's name."""

    def section(self, title: str) -> Callable[..., Any]:
        """An `add_argument` for options that stand under this title in --help."""
        return self.add_argument

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="print JSON Lines")

    def add_force(self) -> None:
        """Add --force, which every command that writes a file has. `formats.atomic` obeys it."""
        self.add_argument("--force", action="store_true", help="replace a file of another kind")

    def add_count(self, things: str) -> None:
        """Add --count, as `args.counting`. See `answers.print_count`."""
        summary = f"print only the number of {things}"
        self.add_argument("--count", dest="counting", action="store_true", help=summary)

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


def count(text: str, least: int = 0) -> int:
    """The type of an argument that is a whole number, 0 or more."""
    if not (text.isascii() and text.isdecimal() and len(text) < 19 and int(text) >= least):
        refuse(f"a whole number, {least} or more", text)
    return int(text)


def positive(text: str) -> int:
    return count(text, 1)


def column(text: str) -> int | str:
    """The type of an argument that is a column's number or name."""
    return positive(text) if text.lstrip("-").isdecimal() else text


def check_output_named(option: str, path: str, example: str, unnamed: str | None = None) -> None:
    """Refuse, before any long work, a file that an option may not write."""
    if path in ("", "-"):
        raise DawgSolverError(f"{option} needs the name of a file, such as {example}")
    from dawg_solver.formats.atomic import check_output

    check_output(path, unnamed=unnamed)


def refuse(expected: str, text: str) -> NoReturn:
    """What the type of an argument does with text that is not of it."""
    from argparse import ArgumentTypeError

    raise ArgumentTypeError(f"expected {expected}, not {text!r:.80}")


def lexicon_name(args: Namespace) -> str:
    named = {args.lexicon, getattr(args, "source", None)} - {None}
    if len(named) > 1:
        raise DawgSolverError("give one lexicon: either LEXICON or --lexicon")
    return str(named.pop()) if named else os.environ.get("DAWG_SOLVER_LEXICON") or "english"


def open_lexicon(args: Namespace, *, index: IndexMode = "auto", **keep: bool) -> Lexicon:
    """The lexicon that the options of `add_lexicon_options` ask for.

    A word list keeps the columns in `keep`, and those that --notes, --weights or --spelled show.
    """
    keep |= {keyword: True for flag, keyword in _SHOWN.items() if getattr(args, flag, False)}
    return load_with_progress(lexicon_name(args), args.tiles, index, **keep)


def open_words(
    args: Namespace, *, index: IndexMode = "auto", any_script: bool = False, **keep: bool
) -> Lexicon | KeySet:
    """As `open_lexicon`, for a command that takes a key set too.

    With `any_script`, a list that has too many letters for tiles is read as keys.
    """
    from dawg_solver.formats.dawg import HoldsKeysError

    try:
        return open_lexicon(args, index=index, **keep)
    except (HoldsKeysError, LimitError) as error:
        from dawg_solver.cli.keys import refuse_tile_options
        from dawg_solver.keys import KeySet
        from dawg_solver.tiles.inference import TooManyLettersError

        name, is_list = lexicon_name(args), isinstance(error, LimitError)
        may_fall_back = any_script and isinstance(error, TooManyLettersError)
        if (is_list and not may_fall_back) or not os.path.isfile(name):  # a pipe is spent
            raise
    refuse_tile_options(args)
    return KeySet.from_file(name, keep_weights=True) if is_list else KeySet.load(name)


def load_with_progress(name: str, tiles: Tiles | None, index: IndexMode, **keep: bool) -> Lexicon:
    """Do as `load`, with a progress bar on a terminal while a long word list is compiled."""
    from dawg_solver.formats import has_compiled_suffix
    from dawg_solver.lexicon import BUNDLED, load

    if not name:  # most likely an unset shell variable, so the default would mislead
        raise DawgSolverError("the lexicon's name is empty; name a bundled lexicon or a file")
    if name in BUNDLED or has_compiled_suffix(name) or not sys.stderr.isatty():
        return load(name, tiles=tiles, index=index, progress=None, **keep)
    from dawg_solver.cli.views.progress import ProgressBar

    with ProgressBar(f"Reading {name}") as bar:
        return load(name, tiles=tiles, index=index, progress=bar.update, **keep)
