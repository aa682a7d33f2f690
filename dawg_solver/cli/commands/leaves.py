"""The `leaves` command."""

from __future__ import annotations

import os
import shlex
import sys
import time
from argparse import Namespace
from collections.abc import Callable

from dawg_solver.board.analysis.leaves import DEFAULT_GAMES, Leaves, leaves_for
from dawg_solver.board.rules.equipment import equip
from dawg_solver.cli.answers import answer_all
from dawg_solver.cli.options import count, lexicon_name, open_lexicon, positive
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.streams import FOUND, print_json, printable, remark
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError
from dawg_solver.formats.atomic import check_output
from dawg_solver.formats.kinds import FileKind
from dawg_solver.formats.leaves.files import check_model_fits
from dawg_solver.formats.lexicon_names import implied_tiles
from dawg_solver.tiles import TileSet


def configure_leaves(parser: Parser) -> None:
    add = parser.add_argument
    add("asked", nargs="*", metavar="LEAVE", help="- reads one a line (default: each single tile)")
    add("--leaves", metavar="NAME_OR_FILE", help="english, wwf, super, or a table of your own")
    add("-o", "--output", metavar="FILE", help="write the table as .klv2, .csv or .toml")
    add("--train", action="store_true", help="learn a table by self-play; needs -o")
    add("--games", type=positive, metavar="N", help=f"to train on (default: {DEFAULT_GAMES:,})")
    add("--seed", type=count, metavar="N", help="of the training games (default: 1)")
    add("--layout", metavar="NAME_OR_FILE", help="the board to train on (default: the tiles' own)")
    add("--also", metavar="LEXICON", help="play half of the training games with these words")
    parser.add_lexicon_options()
    parser.add_force()
    parser.add_json()
    parser.examples(
        'ers "qu?" uu',
        "--leaves club.klv2 -o club.csv",
        "--train --lexicon french.dawg --games 20000 -o french.klv2",
    )


def run_leaves(args: Namespace) -> int:
    _check_options(args)
    if args.output is not None:
        check_output(args.output, unnamed=None if args.train or args.leaves else "table")
    leaves = _train(args) if args.train else _open(args)
    if args.output is not None:
        _check_asked(args, leaves.__getitem__)
        leaves.save(args.output)
        count, name = len(leaves), leaves.tiles.name
        if args.json:
            print_json({"output": args.output, "leaves": count, "tiles": name})
        else:
            remark(f"{args.output}: {count:,} leaves of the {name} tiles")
        if not args.asked:
            return FOUND
    asked = args.asked or [tile for tile in ("?", *leaves.tiles.alphabet) if tile in leaves]
    return answer_all(asked, lambda text: _answer(leaves, text, args), key="leave", json=args.json)


def _check_options(args: Namespace) -> None:
    if args.train and args.output is None:
        raise DawgSolverError("--train needs a file for the table: -o FILE.klv2, .csv or .toml")
    if args.train and args.leaves is not None:
        raise DawgSolverError("training starts from nothing, so it takes no --leaves")
    for option in ("games", "seed", "layout", "also"):
        if getattr(args, option) is not None and not args.train:
            raise DawgSolverError(f"--{option} is for --train")


def _check_asked(args: Namespace, read: Callable[[str], object]) -> None:
    """A slip in a leave ends the command before it trains or writes."""
    for leave in args.asked:
        if leave != "-":
            read(leave)


def _open(args: Namespace) -> Leaves:
    """Only the lexicon's tiles matter, so it is opened only if they are not named."""
    if args.lexicon is not None or (args.tiles is None and os.environ.get("DAWG_SOLVER_LEXICON")):
        tiles = open_lexicon(args).tiles
    elif (named := implied_tiles(args.leaves) if args.tiles is None else args.tiles) is not None:
        tiles = TileSet.load(named)
    else:
        return Leaves.load("english" if args.leaves is None else args.leaves)
    return leaves_for(args.leaves, tiles, None)


def _train(args: Namespace) -> Leaves:
    lexicon, layout = equip(open_lexicon(args), args.layout, args.tiles)
    others = [open_lexicon(Namespace(**vars(args) | {"lexicon": args.also}))] if args.also else []
    check_output(args.output, FileKind.LEAVES)
    check_model_fits(args.output, lexicon.tiles, layout.rack_size)
    _check_asked(args, lexicon.tiles.split)
    games, seed = args.games or DEFAULT_GAMES, 1 if args.seed is None else args.seed
    options = {"lexicon": lexicon_name(args)}
    options |= {key: getattr(args, key) for key in ("also", "tiles", "layout")}
    words = [f"--{key} {shlex.quote(value)}" for key, value in options.items() if value]
    command = f"dawg-solver leaves --train {' '.join(words)} --games {games} --seed {seed}"
    start = time.monotonic()
    with ProgressBar("Training", games) as bar:
        leaves = Leaves.train(
            lexicon,
            *others,
            games=games,
            seed=seed,
            layout=layout,
            tiles=args.tiles,
            progress=bar.update,
            made_by=f"{command} -o {shlex.quote(os.path.basename(args.output))}",
        )
    if not args.json:
        remark(f"trained on {games:,} games in {time.monotonic() - start:.0f} s")
    return leaves


def _answer(leaves: Leaves, text: str, args: Namespace) -> bool:
    value, leave = leaves[text], leaves.tiles.alphagram(text)
    listed = not leave or leave in leaves
    if args.json:
        print_json({"leave": leave, "value": value, "listed": listed})
    elif sys.stdout.isatty():
        print(f"{printable(leave):8} {value:7.2f}{'' if listed else '  (not in the table)'}")
    else:
        print(f"{printable(leave)}\t{value:.3f}")
    return listed
