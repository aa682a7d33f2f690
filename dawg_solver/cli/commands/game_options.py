"""The lexicon, tiles and layout of a game: those of the options, or those that its record keeps."""

from __future__ import annotations

import os
import warnings
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterable, Iterator

from dawg_solver.board import GameRecord
from dawg_solver.board.records.gcg import checksum
from dawg_solver.board.rules.equipment import NOTHING_NAMED, Named, bundled_name, equip
from dawg_solver.cli.options import count, lexicon_name, load_with_progress, positive
from dawg_solver.errors import DawgSolverError, GameRecordError, MismatchWarning
from dawg_solver.files import toml_file
from dawg_solver.formats.lexicon_names import same_lexicon
from dawg_solver.lexicon import BUNDLED, Lexicon
from dawg_solver.tiles import TileSet

_FOLDERS = {"tiles": "tiles", "layout": "layouts", "leaves": "leaves"}  # of the bundled ones
_NUMBERS = {"tries": count, "iterations": positive}


class Lexicons:
    """Opens each lexicon once for each tile set that the files name."""

    def __init__(self, args: Namespace) -> None:
        self._args = args
        self._opened: dict[tuple[str, str | None], Lexicon] = {}

    def for_file(
        self, names: Named = NOTHING_NAMED, options: Namespace | None = None
    ) -> tuple[Lexicon, TileSet | None]:
        """The lexicon for what a file names, and the tiles that overrule the names."""
        options = options or self._args
        given = tiles = options.tiles
        if given is None:
            named = bundled_name(names.implied_tiles or "")
            # English is the default, and asking for it would drop a word list's other letters.
            tiles = None if named == "english" else named
        if (key := (lexicon_name(options), tiles)) not in self._opened:
            self._opened[key] = load_with_progress(*key, "auto")
        lexicon = self._opened[key]
        return lexicon, None if given is None else lexicon.tiles

    def options_of(self, record: GameRecord, path: str, *, resuming: bool = False) -> Namespace:
        """The options, with a saved game's own for those that were not given."""
        options = Namespace(**vars(self._args))
        for option in (*_FOLDERS, *_NUMBERS) if resuming else ("tiles", "layout"):
            if option in record.settings and getattr(options, option) is None:
                setattr(options, option, _recalled(option, record.settings[option], path))
        words, is_ours = "words" in record.settings, record.seed is not None
        if options.lexicon is None and (words or (record.named.lexicon and (is_ours or resuming))):
            options.lexicon = self._find(record, _sources(record, path, options), options)
            if options.lexicon is None and (words or (is_ours and resuming)):
                told = record.settings.get("lexicon") or record.named.lexicon or "that has no name"
                raise GameRecordError(
                    f"the game was played with the lexicon {told}, which cannot be found or has "
                    "changed; give it, or another to go on with, as --lexicon"
                )
        return options

    def _find(self, record: GameRecord, sources: Iterable[str], options: Namespace) -> str | None:
        """The one with the very words that the game was played with, or else with their name."""
        words, name = record.settings.get("words"), record.named.lexicon
        for source in sources:
            tried = Namespace(**vars(options) | {"lexicon": source})
            try:
                lexicon, tiles = self.for_file(record.named, tried)
            except (DawgSolverError, OSError):
                continue
            with warnings.catch_warnings(action="ignore", category=MismatchWarning):
                own = equip(lexicon, options.layout, tiles, record.named)[0]
            if checksum(own) == words if words else same_lexicon(name or "", own.name or ""):
                return source
        return None


def settings_of(args: Namespace) -> dict[str, str]:
    """The options that a record's other lines do not tell. A file beside it may move with it."""
    folder = os.path.dirname(os.path.abspath(args.save))
    given = {option: getattr(args, option) for option in (*_FOLDERS, *_NUMBERS)}
    settings = {}
    for option, value in {"lexicon": lexicon_name(args), **given}.items():
        if value is None or (option in ("lexicon", "layout") and _is_bundled(option, value)):
            continue
        if option not in _NUMBERS and not _is_bundled(option, value):
            value = os.path.abspath(value)
            if value.startswith(folder + os.sep):
                value = os.curdir + value.removeprefix(folder)
        settings[option] = str(value)
    return settings


def _sources(record: GameRecord, record_path: str, options: Namespace) -> Iterator[str]:
    name = record.settings.get("name") or record.named.lexicon
    if path := record.settings.get("lexicon"):
        yield from _places(path, record_path)
    elif name in BUNDLED:
        yield name
    for suffix in (".dawg", ".kwg", ".txt") if name else ():
        yield from _places(f"{name}{suffix}", record_path)
    yield lexicon_name(options)


def _is_bundled(option: str, name: str) -> bool:
    return name in (BUNDLED if option == "lexicon" else toml_file.bundled_names(_FOLDERS[option]))


def _places(path: str, record_path: str) -> list[str]:
    """Where a file that a record names is now: as it was, or beside the record, or right here."""
    folders = os.path.dirname(record_path) or os.curdir, os.curdir
    paths = (os.path.join(at, name) for name in (path, os.path.basename(path)) for at in folders)
    return list(filter(os.path.isfile, dict.fromkeys(paths)))


def _recalled(option: str, value: str, record_path: str) -> str | int:
    if option in _NUMBERS:
        try:
            return _NUMBERS[option](value)
        except ArgumentTypeError as error:
            raise GameRecordError(f"for its --{option}, {error}") from None
    if _is_bundled(option, value):
        return value
    if found := _places(value, record_path):
        return found[0]
    raise GameRecordError(f"the game was played with {value}, which is gone; give its --{option}")
