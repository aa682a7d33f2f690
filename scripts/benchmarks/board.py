"""The move generator: from CGP text to moves, whole games, and its memory.

The rival is the MAGPIE of `--magpie DIR`. Without it there are no rows.
"""

import re
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.magpie import BY_SCORE, Magpie, Tables, Task, least_times_beside, magpie_for
from benchmarks.measure import Row, check_agreement, process_costs
from dawg_solver import Lexicon
from dawg_solver.board import ExpertPlayer, Game, GreedyPlayer, Move, play_game, read_cgp

_ALL, _BEST = "CGP text to all moves, sorted", "CGP text to the best move by score"
_READ = (
    "Of all the moves, the first and the last are read as Python objects. MAGPIE prints its first. "
    "Its console loads each position twice, so it is excused one load, and also what the console "
    "takes for a position with no move."
)
_BY_SCORE_TABLES = Tables.NONE, Tables.WORD_MAP  # the rack info table holds leave values
_NO_MOVE = "/".join(["15"] * 15) + " V/ 0/0 0"
_PLAY_GAMES = """
import sys
from dawg_solver import load
from dawg_solver.board import ExpertPlayer, play_game
lexicon = load(sys.argv[1])
for seed in range(int(sys.argv[2])):
    play_game(lexicon, [ExpertPlayer()] * 2, seed)
"""


def rows(options: Namespace) -> Iterator[Row]:
    lexicon = Lexicon.from_words(options.word_list)
    positions = _positions(options, lexicon)
    every, best = partial(_first_and_last, lexicon), partial(_best, lexicon)
    check_agreement(positions, best, lambda text: every(text)[:1])
    if not (magpie := magpie_for(options)):
        print("No rows for the board: --magpie names no build of MAGPIE.", file=sys.stderr)
        return
    yield from _move_rows(magpie, positions, every, best)
    yield from _game_rows(magpie, lexicon, 20 if options.quick else 1000)
    yield _memory_row(magpie, lexicon)


def _self_played(lexicon: Lexicon) -> Iterator[str]:
    for seed in count():
        game = Game(lexicon, seed=seed)
        while not game.is_over:
            yield game.position.to_cgp()
            game.take_turn(GreedyPlayer().choose(game.situation))


def _positions(options: Namespace, lexicon: Lexicon) -> list[str]:
    """The first column of the table, below its heading, or else positions from greedy games."""
    if options.positions:
        lines = options.positions.read_text(encoding="utf-8").splitlines()[1:]
        return [line.split("\t")[0] for line in lines[: 20 if options.quick else None]]
    return list(islice(_self_played(lexicon), 20 if options.quick else 800))


def _first_and_last(lexicon: Lexicon, text: str) -> list[Move]:
    position = read_cgp(text, lexicon)
    moves = position.board.moves(position.racks[0])
    return [moves[0], moves[-1]] if moves else []


def _best(lexicon: Lexicon, text: str) -> list[Move]:
    position = read_cgp(text, lexicon)
    move = position.board.best_move(position.racks[0])
    return [move] if move else []


_Answerer = Callable[[str], list[Move]]


def _generating(positions: list[str]) -> list[str]:
    return [command for text in positions for command in (f"cgp {text}", "generate")]


def _keeping(which: str, most: int) -> str:
    return f"{BY_SCORE} -r1 {which} -r2 {which} -numplays {most} -maxnumdplays 1"


def _move_rows(
    magpie: Magpie, positions: list[str], every: _Answerer, best: _Answerer
) -> Iterator[Row]:
    asked = positions * 4  # since MAGPIE's time is counted in hundredths of a second
    scores = [sum(move.score for move in best(text)) for text in positions] * 4

    def check(printed: str) -> None:
        if scores != [int(score) for score in re.findall(r"(?m)^1: .* (\d+) +\S+ *$", printed)]:
            raise SystemExit("MAGPIE's best scores are not ours")

    idle = _generating([_NO_MOVE] * len(asked)) + [f"cgp {text}" for text in positions * 2]
    for work, answer, settings, targets in [
        (_ALL, every, _keeping("all", 100_000), {Tables.NONE: (1, 5, "s", _READ)}),
        (_BEST, best, _keeping("best", 1), {Tables.NONE: (1, 4), Tables.WORD_MAP: (None, 1.5)}),
    ]:
        task = Task(_generating(asked), settings, idle, check=check)
        ours, theirs = least_times_beside(
            lambda answer=answer: deque(map(answer, asked), 0), magpie, task, _BY_SCORE_TABLES
        )
        for tables, seconds in theirs.items():
            target = targets.get(tables, ())
            yield Row(work, ours / len(asked), tables.value, seconds / len(asked), *target)


def _game_rows(magpie: Magpie, lexicon: Lexicon, games: int) -> Iterator[Row]:
    play = partial(play_game, lexicon, [ExpertPlayer()] * 2)
    task = Task([f"autoplay games {games} -seed 1 -gp false"])
    ours, theirs = least_times_beside(lambda: deque(map(play, range(games)), 0), magpie, task)
    work = "a game of `expert` against itself"
    for tables, seconds in theirs.items():
        targets = (2, 3) if tables == Tables.RACK_INFO else ()
        yield Row(work, ours / games, tables.value, seconds / games, *targets)


def _memory_row(magpie: Magpie, lexicon: Lexicon) -> Row:
    with TemporaryDirectory() as folder:
        lexicon.save(path := Path(folder, "words.dawg"))
        command = sys.executable, "-c", _PLAY_GAMES, path
        (_, before), (_, after) = process_costs(1, [*command, 0], [*command, 300])
    theirs = magpie.word_map_bytes
    work = "memory that 300 games add to a process"
    return Row(
        work, after - before, "MAGPIE's word map", theirs, theirs / 40e6, theirs / 20e6, "bytes"
    )
