"""What the commands that take a key set do with one, where that differs from a lexicon."""

from __future__ import annotations

from dawg_solver.cli.answers import answer_all, print_count
from dawg_solver.cli.streams import print_json, print_lines, printable
from dawg_solver.errors import DawgSolverError
from dawg_solver.formats import dawg, has_compiled_suffix
from dawg_solver.keys import KeySet
from dawg_solver.lexicon import BUNDLED, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from typing import Any

    from dawg_solver.lexicon import Lexicon

_FILTERS = ("length", "min_length", "max_length", "min_weight", "max_weight")
_OF_TILES = ("tiles", "contains", "without", "only", "alphagrams", "hooks")


def refuse_tile_options(args: Namespace) -> None:
    for option in _OF_TILES:
        if getattr(args, option, None):
            raise DawgSolverError(f"a key set has no tiles, so it takes no --{option}")


def open_beside_keys(name: str) -> Lexicon | KeySet:
    """A lexicon or a key set to compare keys with. A list is read as keys."""
    if not (name in BUNDLED or has_compiled_suffix(name) or dawg.has_magic(name)):
        return KeySet.from_file(name)
    try:
        return load(name)
    except dawg.HoldsKeysError:
        return KeySet.load(name)


def key_filters(args: Namespace, keys: KeySet) -> dict[str, Any]:
    """As `selection.word_filters`."""
    options = {name: getattr(args, name) for name in _FILTERS}
    for keyword in ("in_", "not_in"):
        if named := getattr(args, keyword):
            options[keyword] = list(map(open_beside_keys, named))
    keys.with_prefix("", limit=0, **options)
    return options


def list_keys(args: Namespace, keys: KeySet) -> int:
    """The `prefix` command. Returns the exit status."""
    options = key_filters(args, keys) | {"sort": args.sort, "skip": args.skip, "limit": args.top}
    labelled = args.prefix == "-"
    weighed = args.json and "weights" in keys.columns

    def record(rank: int, key: str) -> dict[str, object]:
        fields = {"rank": args.rank, "weight": weighed, "note": args.notes}
        values = rank, weighed and keys.weight(key), args.notes and keys.note(key)
        return {"word": key} | {n: v for n, v in zip(fields, values, strict=True) if fields[n]}

    def answer(text: str) -> bool:
        found = keys.with_prefix(text, **options)
        if args.counting:
            count = len(found)
            return print_count(
                count, key="prefix", question=text, labelled=labelled, json=args.json
            )
        records = (record(rank, key) for rank, key in enumerate(found, args.skip + 1))
        if args.json:
            print_json({"prefix": text, "words": list(records)})
        else:
            label = [text] * labelled
            print_lines("\t".join(map(printable, [*label, *each.values()])) for each in records)
        return bool(found)

    return answer_all([args.prefix], answer, key="prefix", json=args.json)
