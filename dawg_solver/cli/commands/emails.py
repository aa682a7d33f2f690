"""The `emails` command."""

import sys
from argparse import Namespace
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
    book = _AddressBook(args.encoding)
    typed = "-" in files and sys.stdin.isatty()  # A bar would run over what is being typed.
    with nullcontext() if typed else ProgressBar("Sorting"):
        for file in files:
            book.read(file)
        addresses = sort_addresses(book.addresses, unique=args.unique)
    _print_addresses(addresses, args.json)
    return BAD_INPUT if book.had_faults else FOUND


def _print_addresses(addresses: list[str], json: bool) -> None:
    if json:
        for address in addresses:
            mailbox, domain = split_address(address)
            print_json({"address": address, "mailbox": mailbox, "domain": domain})
    else:
        print_lines(addresses)


class _AddressBook:
    """Gathers addresses, naming each bad line or file on standard error and going on."""

    def __init__(self, encoding: str | None) -> None:
        self.addresses: list[str] = []
        self.had_faults = False
        self._encoding = encoding

    def read(self, file: str) -> None:
        try:
            self._read_lines(file)
        except DawgSolverError as error:
            self._report(str(error))
        except OSError as error:
            self._report(f"{file}: {error.strerror}")

    def _read_lines(self, file: str) -> None:
        source, name = (sys.stdin.buffer, "standard input") if file == "-" else (file, file)
        with TextReader(source, name=name, encoding=self._encoding) as reader:
            for number, line in enumerate(reader, start=1):
                if address := line.strip():
                    self._add(address, name, number)
        if reader.assumed:
            complain(f"{name} was read as {reader.encoding}; if that is wrong, give --encoding")

    def _add(self, address: str, name: str, number: int) -> None:
        try:
            split_address(address)
        except PuzzleError as error:
            self._report(f"{name}, line {number}: {error}")
        else:
            self.addresses.append(address)

    def _report(self, fault: str) -> None:
        self.had_faults = True
        complain(fault)
