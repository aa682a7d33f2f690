"""The computer players that weigh what a move leaves on the rack."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass

from dawg_solver.board.analysis.advice import best_choice
from dawg_solver.board.analysis.leaves import Leaves, LeavesSource, leaves_for
from dawg_solver.board.analysis.limits import checked_count
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.analysis.threads import count_threads
from dawg_solver.board.play.players import QuickChooser, as_choice
from dawg_solver.board.play.ranking import is_endgame
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.turns import Choice, Situation

_CANDIDATES = 10
_ENDGAME_WORK = 500  # positions that master searches in an endgame, for each of its iterations
_MOST_ITERATIONS = 1_000_000


@dataclass(frozen=True, slots=True)
class ExpertPlayer:
    """Takes the move or exchange with the highest equity. It is quick, and uses no chance."""

    leaves: LeavesSource | None = None  # by default the table of the game's tiles
    _: KW_ONLY
    name: str = "expert"

    def __post_init__(self) -> None:
        object.__setattr__(self, "leaves", _read_once(self.leaves))

    def choose(self, situation: Situation) -> Choice:
        """Decide on a turn."""
        board, in_bag = situation.board, situation.bag_size
        unseen = () if in_bag else _position(situation).unseen
        choose = self._chooser(board)
        return as_choice(choose(board, situation.rack, in_bag, situation.can_exchange, unseen))

    def _chooser(self, board: Board) -> QuickChooser:
        leaves = leaves_for(self.leaves, board.lexicon.tiles, board.layout)._compiled
        return lambda board, rack, in_bag, can_exchange, unseen: best_choice(
            board, rack, bag_size=in_bag, can_exchange=can_exchange, opponent=unseen, leaves=leaves
        )


@dataclass(frozen=True, slots=True)
class MasterPlayer:
    """Simulates its ten best moves, and solves endgames. Against several, it plays as an expert.

    It plays each move on `iterations` times at most, and searches an endgame in proportion. No
    clock is read and all chance comes from the game, so a seed gives the same game on any machine.
    """

    leaves: LeavesSource | None = None
    _: KW_ONLY
    iterations: int = 200
    threads: int | None = 1  # None for every core. It changes only how long a turn takes
    name: str = "master"

    def __post_init__(self) -> None:
        object.__setattr__(self, "leaves", _read_once(self.leaves))
        checked_count("iterations", self.iterations, 1, _MOST_ITERATIONS)
        count_threads(self.threads)

    def choose(self, situation: Situation) -> Choice:
        """Decide on a turn."""
        position = _position(situation)
        if is_endgame(position):
            return Choice(position.solve(work=self.iterations * _ENDGAME_WORK).line[0])
        if len(situation.scores) > 2 or not position.bag_size:
            return ExpertPlayer(self.leaves).choose(situation)
        best = position.simulate(
            top=_CANDIDATES,
            iterations=self.iterations,
            work=self.iterations * _CANDIDATES,  # which ends it once a single move is left
            seed=situation.random.getrandbits(32),
            threads=self.threads,
            leaves=self.leaves,
        )[0]
        return Choice(best.move, exchange=best.exchange)


def _read_once(leaves: LeavesSource | None) -> Leaves | None:
    return None if leaves is None else Leaves.load(leaves)


def _position(situation: Situation) -> Position:
    """What the player knows, which leaves out the other racks."""
    board, others = situation.board, ("",) * (len(situation.scores) - 1)
    return Position(
        board,
        racks=(board.lexicon.tiles.join(situation.rack), *others),
        scores=situation.scores,
        scoreless_turns=situation.scoreless_turns,
    )
