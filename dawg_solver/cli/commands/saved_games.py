"""The file of `play --save` and `--resume`, and the options that are kept in it."""

from __future__ import annotations

import os
import warnings
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator

from dawg_solver.board import Game, GameRecord
from dawg_solver.board.records.gcg import checksum
from dawg_solver.board.rules.equipment import equip
from dawg_solver.cli.commands.positions import Lexicons, blaming, content_of, record_in
from dawg_solver.cli.options import count, lexicon_name, positive
from dawg_solver.cli.streams import complain
from dawg_solver.errors import DawgSolverError, GameRecordError, MismatchWarning
from dawg_solver.files import toml_file
from dawg_solver.files.inputs import release_input
from dawg_solver.formats.atomic import SharedFile, check_output
from dawg_solver.formats.kinds import FileKind
from dawg_solver.formats.lexicon_names import same_lexicon
from dawg_solver.lexicon import BUNDLED, Lexicon
from dawg_solver.tiles import TileSet

_FOLDERS = {"tiles": "tiles", "layout": "layouts", "leaves": "leaves"}  # of the bundled ones
_NUMBERS = {"tries": count, "iterations": positive}


class Saver:
    """Saves a game where --save says, if it does. `seen` is the content of a resumed record."""

    def __init__(self, game: Game, args: Namespace, seen: bytes | None) -> None:
        self._game, self._file = game, None
        if not (path := args.save):
            return
        if seen is not None and os.path.exists(path) and os.path.samefile(path, args.resume):
            release_input(path)
        else:
            seen = None
        check_output(path, FileKind.GAME if seen is None else None)
        self._file, self._settings = SharedFile(path, seen), _settings(args)

    @property
    def name(self) -> str | None:
        return self._file.name if self._file else None

    def save(self) -> None:
        if not self._file:
            return
        path = self._file.name
        other = self._file.save(self._game.to_gcg(settings=self._settings).encode())
        if other == self._file.name:
            complain(f"something else has changed {path}, so this game is now saved in {other}")
        elif other:
            complain(f"this is another game; the earlier {path} is kept as {other}")


def resume(args: Namespace) -> tuple[Game, GameRecord, bytes]:
    """The game, its record and the file's content. Options not given become the game's own."""
    with blaming(args.resume):
        record = record_in(data := content_of(args.resume), args.resume)
        for option, value in record.settings.items():
            if option in (*_FOLDERS, *_NUMBERS) and getattr(args, option) is None:
                setattr(args, option, _recalled(option, value, args.resume))
        if args.lexicon is None:
            lexicon, tiles = _own_lexicon(record, args)
        else:
            lexicon, tiles = Lexicons(args).for_file(record.named)
        game = Game.resume(record, lexicon, seed=args.seed, layout=args.layout, tiles=tiles)
    return game, record, data


def _settings(args: Namespace) -> dict[str, str]:
    """The options that the record's other lines do not tell. A file beside it may move with it."""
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


def _own_lexicon(record: GameRecord, args: Namespace) -> tuple[Lexicon, TileSet | None]:
    """The lexicon with the very words that the game was played with, or else with their name."""
    words, name = record.settings.get("words"), record.named.lexicon
    for source in _sources(record, args) if words or name else ():
        tried = Namespace(**vars(args) | {"lexicon": source})
        try:
            lexicon, tiles = Lexicons(tried).for_file(record.named)
        except (DawgSolverError, OSError):
            continue
        with warnings.catch_warnings(action="ignore", category=MismatchWarning):
            own = equip(lexicon, args.layout, tiles, record.named)[0]
        if checksum(own) == words if words else same_lexicon(name or "", own.name or ""):
            args.lexicon = source
            return lexicon, tiles
    if words or (name and record.seed is not None):
        told = record.settings.get("lexicon") or name or "that has no name"
        raise GameRecordError(
            f"the game was played with the lexicon {told}, which cannot be found or has changed; "
            "give it, or another to go on with, as --lexicon"
        )
    if record.seed is not None:
        complain(f"the record names no lexicon, so the game goes on with {lexicon_name(args)}")
    return Lexicons(args).for_file(record.named)


def _sources(record: GameRecord, args: Namespace) -> Iterator[str]:
    name = record.settings.get("name") or record.named.lexicon
    if path := record.settings.get("lexicon"):
        yield from _places(path, args.resume)
    elif name in BUNDLED:
        yield name
    for suffix in (".dawg", ".kwg", ".txt") if name else ():
        yield from _places(f"{name}{suffix}", args.resume)
    yield lexicon_name(args)
