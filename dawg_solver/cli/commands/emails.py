"""The `emails` command."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext

from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import BAD_INPUT, FOUND, complain, print_json, print_lines
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError, PuzzleError
from dawg_solver.files.text import TextReader
from dawg_solver.puzzles.emails import sort_addresses, split_address


def configure_emails(parser: Parser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="one address a line; - or none is standard input")
    add("-u", "--unique", action="store_true", help="keep only the first of equal addresses")
    add("--encoding", metavar="NAME", help="the files' encoding (default: recognize it)")
    parser.add_json()
    parser.examples("members.txt", "-u old.txt new.txt")


def run_emails(args: Namespace) -> int:
    files = args.files or ["-"]
    addresses: list[str] = []
    failed = False
    typed = "-" in files and sys.stdin.isatty()  # A bar would run over what is being typed.
    with nullcontext() if typed else ProgressBar("Sorting"):
        for file in files:
            for fault in _read(file, args.encoding, addresses):
                failed = True
                complain(fault)
        addresses = sort_addresses(addresses, unique=args.unique)
    if args.json:
        for address in addresses:
            mailbox, domain = split_address(address)
            print_json({"address": address, "mailbox": mailbox, "domain": domain})
    else:
        print_lines(addresses)
    return BAD_INPUT if failed else FOUND


def _read(file: str, encoding: str | None, addresses: list[str]) -> Iterator[object]:
    """Add a file's addresses to the list, and yield the fault of each bad line, or of the file."""
    source, name = (sys.stdin.buffer, "standard input") if file == "-" else (file, file)
    try:
        with TextReader(source, name=name, encoding=encoding) as reader:
            for number, address in enumerate(map(str.strip, reader), start=1):
                try:
                    if address:
                        split_address(address)
                        addresses.append(address)
                except PuzzleError as error:
                    yield f"{name}, line {number}: {error}"
        if reader.assumed:
            complain(f"{name} was read as {reader.encoding}; if that is wrong, give --encoding")
    except DawgSolverError as error:
        yield error
    except OSError as error:
        yield f"{file}: {error.strerror}"
