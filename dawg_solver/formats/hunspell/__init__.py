"""Hunspell dictionaries. Expanding one needs the extra `hunspell`; finding its files does not."""

import os
import re

from dawg_solver.errors import LimitError
from dawg_solver.files.inputs import read_up_to

MAX_AFFIX_FILE = 64 << 20  # bytes

_SET = re.compile(rb"^(?:\xef\xbb\xbf)?SET[ \t]+(\S+)", re.MULTILINE)
_CODECS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}


def affix_file_of(name: str) -> str | None:
    """Return the path of the .aff file that lies beside a .dic file, if one does."""
    stem, suffix = os.path.splitext(name)
    if suffix.lower() != ".dic":
        return None
    return next(filter(os.path.isfile, [stem + ".aff", stem + ".AFF"]), None)


def read_affix_file(path: str) -> tuple[bytes, str]:
    """Return the file's bytes, and the encoding that it names for itself and the dictionary."""
    if len(data := read_up_to(path, MAX_AFFIX_FILE)) > MAX_AFFIX_FILE:
        raise LimitError(f"{path} holds more than the limit of {MAX_AFFIX_FILE:,} bytes")
    named = _SET.search(data.replace(b"\r", b"\n"))
    encoding = named[1].decode("latin-1").lower() if named else "iso8859-1"
    return data, _CODECS.get(encoding, encoding)
