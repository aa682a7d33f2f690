"""Email addresses in order: by domain ignoring case, then by mailbox respecting case."""

import itertools
import re
from collections.abc import Iterable

from dawg_solver.errors import PuzzleError
from dawg_solver.files.text import DAMAGED

__all__ = ["sort_addresses", "split_address"]

# Spaces and this punctuation mean a name, a list or a table row, unless a mailbox quotes them.
_MAILBOX = re.compile(r'(?:[^ ",;<>]|"(?:[^"\\]|\\.)*+")++')
_DOMAIN = re.compile(r'[^ ",;<>]+')
_LONGEST_SHOWN = 80


def split_address(address: str) -> tuple[str, str]:
    """Return the mailbox and the domain, or raise a PuzzleError saying why this is no address.

    >>> split_address('"a@b"@example.org')
    ('"a@b"', 'example.org')
    """
    if not isinstance(address, str):
        raise TypeError(f"an address is a str, not {type(address).__name__}")
    mailbox, at, domain = address.rpartition("@")
    if not at:
        raise _refusal(address, "it has no @")
    if not mailbox or not domain:
        raise _refusal(address, f"nothing stands {'after' if mailbox else 'before'} the @")
    if DAMAGED in address or not address.isprintable():
        raise _refusal(address, "it holds a damaged or invisible character")
    if not (_MAILBOX.fullmatch(mailbox) and _DOMAIN.fullmatch(domain)):
        raise _refusal(address, 'it holds a space or one of " , ; < >')
    return mailbox, domain


def sort_addresses(addresses: Iterable[str], *, unique: bool = False) -> list[str]:
    """Return the addresses as written, sorted. Equal ones keep their order.

    Addresses are equal if they differ only in the case of the domain.
    With `unique`, only the first of equal addresses is kept.

    >>> sort_addresses(["b@X.org", "b@x.org", "a@x.org"], unique=True)
    ['a@x.org', 'b@X.org']
    """
    if isinstance(addresses, str):
        raise TypeError("expected a list of addresses, not one str")
    ordered = sorted(addresses, key=_sort_key)
    if unique:
        return [next(equals) for _, equals in itertools.groupby(ordered, key=_sort_key)]
    return ordered


def _sort_key(address: str) -> str:
    """One string, which sorts as the pair (domain, mailbox) would, but faster."""
    mailbox, domain = split_address(address)
    return f"{domain.lower()}\0{mailbox}"  # Not casefold: straße.de is not strasse.de.


def _refusal(text: str, reason: str) -> PuzzleError:
    shown = text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
    return PuzzleError(f"{shown!r} is not an address: {reason}; write mailbox@domain")
