"""The file of `play --save` and `--resume`."""

from __future__ import annotations

import os
from argparse import Namespace

from dawg_solver.board import Game, GameRecord
from dawg_solver.cli.commands.game_options import Lexicons, settings_of
from dawg_solver.cli.commands.positions import blaming, content_of, record_in
from dawg_solver.cli.options import lexicon_name
from dawg_solver.cli.streams import complain
from dawg_solver.files.inputs import release_input
from dawg_solver.formats.atomic import SharedFile, check_output
from dawg_solver.formats.kinds import FileKind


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
        self._file, self._settings = SharedFile(path, seen), settings_of(args)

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
        lexicons = Lexicons(args)
        vars(args).update(vars(lexicons.options_of(record, args.resume, resuming=True)))
        if args.lexicon is None and record.seed is not None:
            complain(f"the record names no lexicon, so the game goes on with {lexicon_name(args)}")
        lexicon, tiles = lexicons.for_file(record.named)
        game = Game.resume(record, lexicon, seed=args.seed, layout=args.layout, tiles=tiles)
    return game, record, data
