"""Reads an ordinary command line without argparse, whose import costs more than a lookup."""

from __future__ import annotations

import sys

from dawg_solver.cli.options import Options

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterator
    from typing import Any

_Namespace: Any = type(sys.implementation)  # types.SimpleNamespace, without importing anything
_UNDERSTOOD = {"action", "choices", "default", "dest", "help", "metavar", "nargs", "type"}


class NotPlain(Exception):
    """The command line, or the command, needs a `Parser`. So do all mistakes, and --help."""


class PlainParser(Options):
    """Takes the same declarations as `Parser`, and gives the same result or raises NotPlain."""

    def __init__(self) -> None:
        self._options: dict[str, dict[str, Any]] = {}
        self._operands: list[dict[str, Any]] = []
        self._values: dict[str, Any] = {}

    def add_argument(self, name: str, *aliases: str, **rules: Any) -> None:
        if aliases or not _UNDERSTOOD.issuperset(rules):
            raise NotPlain
        dest = rules.setdefault("dest", name.lstrip("-").replace("-", "_"))
        is_switch = rules.get("action") == "store_true"
        self._values[dest] = rules.get("default", False if is_switch else None)
        if name[0] == "-":
            self._options[name] = rules
        else:
            self._operands.append(rules)

    def parse(self, arguments: list[str]) -> Namespace:
        operands, rest = [], iter(arguments)
        for argument in rest:
            if argument in self._options:
                self._read_option(self._options[argument], rest)
            else:
                operands.append(argument)
        for rules in self._operands:
            self._read_operand(rules, operands)
        if operands:
            raise NotPlain
        args: Namespace = _Namespace(**self._values)
        return args

    def _read_option(self, rules: dict[str, Any], rest: Iterator[str]) -> None:
        action, dest = rules.get("action"), rules["dest"]
        if action == "store_true":
            self._values[dest] = True
        elif action not in (None, "append") or "nargs" in rules:
            raise NotPlain
        else:
            value = _value(rules, next(rest, "--"))
            self._values[dest] = [*(self._values[dest] or ()), value] if action else value

    def _read_operand(self, rules: dict[str, Any], operands: list[str]) -> None:
        """Take what is due from the front of the list."""
        nargs = rules.get("nargs")
        if nargs == "+" and operands:
            self._values[rules["dest"]] = [_value(rules, text) for text in operands]
            operands.clear()
        elif nargs in (None, "?") and operands:
            self._values[rules["dest"]] = _value(rules, operands.pop(0))
        elif nargs != "?":
            raise NotPlain


def _value(rules: dict[str, Any], text: str) -> object:
    if text[:1] == "-" and text != "-":
        raise NotPlain
    try:
        value = rules.get("type", str)(text)
    except Exception:
        raise NotPlain from None
    if value not in rules.get("choices", [value]):
        raise NotPlain
    return value
