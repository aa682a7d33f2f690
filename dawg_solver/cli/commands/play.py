"""The `play` command."""

from __future__ import annotations

import sys
import time
from argparse import ArgumentTypeError, Namespace
from collections.abc import Sequence
from random import Random

from dawg_solver.board import CasualPlayer, Game, GreedyPlayer, Layout, Player, Turn, play_game
from dawg_solver.cli.commands.positions import add_board_options
from dawg_solver.cli.parser import Parser, count, open_lexicon, positive
from dawg_solver.cli.streams import FOUND, complain, print_json
from dawg_solver.cli.views.board import move_fields, show_board, show_table
from dawg_solver.cli.views.human import HumanPlayer, Quit
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.errors import DawgSolverError
from dawg_solver.formats.atomic import back_up, write_atomically
from dawg_solver.lexicon import Lexicon

_KINDS = ("human", "casual", "greedy")
_LONGEST_DELAY = 3600


def configure_play(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--players",
        type=_kinds,
        default="human,casual",
        metavar="A,B",
        help="two to four of human, casual and greedy, in order of play (default: %(default)s)",
    )
    add("--seed", type=int, metavar="N", help="play the same game every time")
    add(
        "--tries",
        type=count,
        default=CasualPlayer().tries,
        metavar="N",
        help="how many spots casual looks at in a turn (default: %(default)s)",
    )
    add("--delay", type=_seconds, default=0, metavar="SECONDS", help="wait before computers move")
    add(
        "--save",
        metavar="GAME.gcg",
        help="record a two-player game after every turn; an earlier file is kept as GAME.1.gcg",
    )
    add("--games", type=positive, metavar="N", help="play N games quietly, and sum them up")
    add_board_options(parser)
    parser.examples(
        "--save game.gcg",
        "--players greedy,casual,casual,casual --seed 1 --delay 1",
        "--players greedy,casual --games 100",
    )


def _kinds(text: str) -> list[str]:
    kinds = text.lower().replace(",", " ").split()
    if not (2 <= len(kinds) <= 4 and set(kinds) <= set(_KINDS)):
        raise ArgumentTypeError(f"expected two to four of {', '.join(_KINDS)}, not {text!r}")
    return kinds


def _seconds(text: str) -> float:
    if not (text.replace(".", "", 1).isdecimal() and float(text) <= _LONGEST_DELAY):
        raise ArgumentTypeError(f"expected seconds from 0 to {_LONGEST_DELAY}, not {text!r}")
    return float(text)


def run_play(args: Namespace) -> int:
    if "human" in args.players and (args.games or args.json):
        option = "--games" if args.games else "--json"
        raise DawgSolverError(f"{option} is for computers only; try --players greedy,casual")
    if args.save == "":
        raise DawgSolverError("--save needs the name of a file, such as game.gcg")
    if args.save and (args.games or len(args.players) != 2):
        raise DawgSolverError("--save records a single game of two players")
    lexicon, layout = open_lexicon(args), Layout.load(args.layout or "standard")
    players = [_player(kind, args.tries) for kind in args.players]
    if args.games:
        _play_many(lexicon, layout, players, args)
    else:
        _play_one(Game(lexicon, args.players, seed=args.seed, layout=layout), players, args)
    return FOUND


def _player(kind: str, tries: int) -> Player:
    if kind == "human":
        return HumanPlayer()
    return CasualPlayer(tries=tries) if kind == "casual" else GreedyPlayer()


def _play_one(game: Game, players: Sequence[Player], args: Namespace) -> None:
    if args.save:
        _keep_earlier_file(args.save)
    _save(game, args.save)
    if not args.json:
        print(f"{' v '.join(game.names)}, seed {game.seed}")
    if args.players[0] == "human":
        show_board(game.board)
    try:
        while not game.is_over:
            _take_turn(game, players[game.to_move], args)
    except Quit:
        print(f"stopped at {_scores(game)}" + (f"; saved in {args.save}" if args.save else ""))
        return
    _announce_result(game, args.json)


def _take_turn(game: Game, player: Player, args: Namespace) -> None:
    sys.stdout.flush()
    if not isinstance(player, HumanPlayer):
        time.sleep(args.delay if game.turns else 0)
    elif args.players.count("human") > 1:
        print(f"{game.names[game.to_move]} to play")
    turn = game.take_turn(player.choose(game.situation))
    _save(game, args.save)
    if args.json:
        print_json(_turn_fields(game, turn))
        return
    print(f"\n{game.names[turn.player]} {_deed(turn)}")
    show_board(game.board, turn.move)
    print(f"{_scores(game)}; {game.bag_size} in the bag")


def _keep_earlier_file(path: str) -> None:
    if kept := back_up(path):
        complain(f"this is a new game; the earlier {path} is kept as {kept}")


def _save(game: Game, path: str | None) -> None:
    if path:
        write_atomically(path, game.to_gcg().encode())


def _deed(turn: Turn) -> str:
    tries = "" if turn.tries is None else f" ({turn.tries} {'try' if turn.tries == 1 else 'tries'})"
    if turn.move:
        return f"played {turn.move.word} for {turn.score} at {turn.move.square}{tries}"
    swapped = len(turn.exchanged)
    deed = f"swapped {swapped} tile{'s' * (swapped != 1)}" if swapped else "passed"
    return f"gave up and {deed}{tries}" if tries else deed


def _turn_fields(game: Game, turn: Turn) -> dict[str, object]:
    join = game.board.lexicon.tiles.join
    return {
        "player": game.names[turn.player],
        "rack": join(turn.rack),
        "move": move_fields(turn.move),
        "exchanged": join(turn.exchanged),
        "score": turn.score,
        "total": turn.total,
        "tries": turn.tries,
    }


def _scores(game: Game) -> str:
    return ", ".join(f"{name} {score}" for name, score in zip(game.names, game.scores, strict=True))


def _announce_result(game: Game, json: bool) -> None:
    winners = [game.names[player] for player in game.result().winners]
    if json:
        scores = dict(zip(game.names, game.scores, strict=True))
        print_json({"seed": game.seed, "scores": scores, "winners": winners})
        return
    print("\nsix turns without a score end the game" if all(game.racks) else "")
    for name, rack, points in zip(game.names, game.racks, game.adjustments, strict=True):
        left = f"is left with {game.board.lexicon.tiles.join(rack)}" if rack else "went out"
        print(f"{name} {left}: {points:+}")
    print(f"final score: {_scores(game)}")
    print(f"{winners[0]} wins" if len(winners) == 1 else f"{' and '.join(winners)} tie")


def _play_many(lexicon: Lexicon, layout: Layout, players: list[Player], args: Namespace) -> None:
    first = Random().getrandbits(32) if args.seed is None else args.seed
    wins, ties, points = ([0] * len(players) for _ in range(3))
    with ProgressBar("Playing", args.games) as bar:
        for played in range(args.games):
            result = play_game(lexicon, players, first + played, layout=layout)
            for player in result.winners:
                (wins if len(result.winners) == 1 else ties)[player] += 1
            points = [sum(pair) for pair in zip(points, result.scores, strict=True)]
            bar.update(played + 1)
    means = [total / args.games for total in points]
    rows = zip(result.names, wins, ties, means, strict=True)
    if args.json:
        for row in rows:
            fields = dict(zip(("player", "wins", "ties", "mean_score"), row, strict=True))
            print_json(fields | {"games": args.games, "seed": first})
    else:
        lines = ((n, f"wins {w}", f"ties {t}", f"mean score {mean:.1f}") for n, w, t, mean in rows)
        show_table((f"{args.games:,} games", "", "", ""), lines)
