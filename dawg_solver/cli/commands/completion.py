"""The `completion` command: a script that lets a shell complete commands, options and files."""

import argparse
import sys
from importlib import import_module

import shtab

from dawg_solver.cli.commands import COMMANDS
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, print_json
from dawg_solver.files.toml_file import bundled_names
from dawg_solver.lexicon import BUNDLED

# An argument completes to files if its placeholder holds one of these.
_FILES = ("FILE", "LEXICON", "LIST", "GAME", "BOARD", "OLD", "NEW", "FOLDER", "DIR", "PATH", "GCG")
# The kind of bundled names that also complete an argument, by its name.
_NAMED = {
    **dict.fromkeys(["lexicon", "source", "in_", "not_in", "old", "new"], "lexicons"),
    "tiles": "tiles",
    "layout": "layouts",
}
_NAMES_OR_FILES = {
    "bash": '{function}() {{ compgen -W "{names}" -- "$1"; compgen -f -- "$1"; }}\n',
    "zsh": "{function}() {{ _alternative 'names:name:({names})' 'files:file:_files'; }}\n",
}


def configure_completion(parser: Parser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh"), metavar="SHELL", help="bash or zsh")
    parser.add_json()
    parser.examples(
        "bash > ~/.dawg-solver.bash   # and source that in ~/.bashrc",
        "zsh > ~/.zfunc/_dawg-solver  # a folder in $fpath",
    )


def run_completion(args: argparse.Namespace) -> int:
    functions = "".join(
        _NAMES_OR_FILES[args.shell].format(function=_function(kind), names=" ".join(_names(kind)))
        for kind in dict.fromkeys(_NAMED.values())
    )
    script = shtab.complete(_whole_program(), args.shell, preamble=functions)
    if args.json:
        print_json({"shell": args.shell, "script": script})
    else:
        sys.stdout.write(script + "\n")
    return FOUND


def _names(kind: str) -> list[str]:
    return list(BUNDLED if kind == "lexicons" else bundled_names(kind))


def _function(kind: str) -> str:
    return f"_dawg_solver_{kind}_or_file"  # bash marks folders only if the name holds "_file"


def _whole_program() -> argparse.ArgumentParser:
    """One parser over those of all the commands, which is the shape that shtab reads."""
    program = argparse.ArgumentParser(prog="dawg-solver")
    program.add_argument("--version", action="store_true", help="show the release")
    commands = program.add_subparsers()
    for name, (home, summary) in COMMANDS.items():
        parser = Parser(name, summary)
        getattr(import_module(f"{__package__}.{home}"), f"configure_{name}")(parser)
        for action in parser._actions:
            _say_how_to_complete(action)
        commands.add_parser(name, help=summary, parents=[parser], add_help=False)
    return program


def _say_how_to_complete(action: argparse.Action) -> None:
    placeholder = str(action.metavar or action.dest).upper()
    if action.nargs == 0 or action.choices or not any(word in placeholder for word in _FILES):
        return
    kind = _NAMED.get(action.dest)
    how = dict.fromkeys(_NAMES_OR_FILES, _function(kind)) if kind else shtab.FILE
    action.complete = how  # type: ignore[attr-defined]
