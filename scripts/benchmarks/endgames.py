"""Endgames solved exactly, against MAGPIE, and hard ones against the clock.

MAGPIE's console searches to a depth, and does not say when that has proven the value. So it is told
the depth: the length of the best line, or the least beyond that which gives it the exact value.
A proof would take it longer.
"""

import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from benchmarks.magpie import Console, Magpie, Tables, Task, least_times_beside, magpie_for
from benchmarks.measure import Row
from dawg_solver import Lexicon
from dawg_solver.board import Endgame, ExpertPlayer, Game, Position, read_cgp

_POSITIONS, _MOST_WORK = 40, 100_000  # of the self-played ones
_MOST_PLIES = 25  # that MAGPIE takes
_SETTINGS = "-ttfraction 0.005"  # it clears its table for each position, so a small one is faster


def _self_played(lexicon: Lexicon) -> Iterator[Position]:
    for seed in count():
        game = Game(lexicon, seed=seed)
        while game.bag_size and not game.is_over:
            game.take_turn(ExpertPlayer().choose(game.situation))
        if not game.is_over and game.position.solve(work=_MOST_WORK).exact:
            yield replace(game.position, scores=(0, 0), opcodes={})


def _solved(options: Namespace, lexicon: Lexicon) -> list[tuple[Position, Endgame]]:
    """Each position with its solution, which must have the value that the table gives."""
    most = 3 if options.quick else None
    if not options.endgames:
        return [(each, each.solve()) for each in islice(_self_played(lexicon), most or _POSITIONS)]
    solved = []
    for line in options.endgames.read_text(encoding="utf-8").splitlines()[1:][:most]:
        text, value, *_ = line.split("\t")
        position = read_cgp(text, lexicon)
        solved.append((position, position.solve()))
        if solved[-1][1].value != int(value):
            raise SystemExit(f"the value of {text} is not {value}")
    return solved


def _commands(console: Console, position: Position, endgame: Endgame) -> list[str]:
    for plies in range(min(len(endgame.line), _MOST_PLIES), _MOST_PLIES + 1):
        commands = [f"cgp {position.to_cgp()}", f"endgame -eplies {plies}"]
        *_, heading, best = console.run(commands).strip().splitlines()
        if int(best[heading.index(" V ") :].split()[0]) == endgame.value:
            return commands
    raise SystemExit(f"MAGPIE disagrees on the value of {position.to_cgp()}")


def _beside_magpie(magpie: Magpie, solved: list[tuple[Position, Endgame]]) -> Row:
    with magpie.console(Tables.NONE, _SETTINGS) as console:
        commands = [line for each in solved for line in _commands(console, *each)]
    task = Task(commands, _SETTINGS, idle=commands[::2])
    ours, theirs = least_times_beside(
        lambda: [each.solve() for each, _ in solved], magpie, task, [Tables.NONE]
    )
    remark = "In endgames MAGPIE is told the least depth that gives the value, and proves nothing."
    work = f"{len(solved)} endgames, exact"
    return Row(work, ours, Tables.NONE.value, theirs[Tables.NONE], 1, 5, remark=remark)


def _against_the_clock(options: Namespace, lexicon: Lexicon) -> Row:
    lines = options.hard_endgames.read_text(encoding="utf-8").splitlines()
    seconds = 0.05 if options.quick else options.hard_seconds
    start = time.process_time()
    exact = sum(read_cgp(line, lexicon).solve(seconds=seconds).exact for line in lines)
    taken, work = time.process_time() - start, f"{len(lines)} hard endgames"
    remark = f"Of the {work}, {exact} were solved exactly in {seconds:g} s each."
    return Row(work, taken, "the time allowed", seconds * len(lines), remark=remark)


def rows(options: Namespace) -> Iterator[Row]:
    lexicon = Lexicon.from_words(options.word_list)
    if magpie := magpie_for(options):
        yield _beside_magpie(magpie, _solved(options, lexicon))
    if options.hard_endgames:
        yield _against_the_clock(options, lexicon)
