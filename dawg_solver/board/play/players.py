"""The computer players. They keep no state, so one can sit at many tables at once."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from operator import index
from random import Random

from dawg_solver._core.base.options import count_option
from dawg_solver.board.analysis.advice import best_choice
from dawg_solver.board.analysis.leaves import Leaves, LeavesSource, leaves_for
from dawg_solver.board.analysis.position import Position
from dawg_solver.board.analysis.self_play import count_threads
from dawg_solver.board.play.ranking import is_endgame, is_pre_endgame
from dawg_solver.board.rules.board import Board, filled_board
from dawg_solver.board.rules.equipment import once_per_lexicon
from dawg_solver.board.rules.move import Move
from dawg_solver.board.rules.turns import Choice, Deed, Player, Situation
from dawg_solver.lexicon import Lexicon

_CANDIDATES = 10
_ENDGAME_WORK = 500  # positions that master searches in an endgame, for each of its iterations
_PRE_ENDGAME_WORK = 200  # likewise, which takes about as long as a simulated turn
_MOST_ITERATIONS = 1_000_000
_Spot = tuple[int, int]
_Tiles = tuple[str, ...]
# Takes a board, a rack, the bag's size, whether to allow exchanges, and with no bag the unseen.
QuickChooser = Callable[[Board, _Tiles, int, bool, _Tiles], Deed]


@dataclass(frozen=True, slots=True, kw_only=True)
class GreedyPlayer:
    """Takes the highest score. With no move it exchanges its whole rack, or passes."""

    name: str = "greedy"

    def choose(self, situation: Situation) -> Choice:
        """Decide on a turn."""
        board, rack = situation.board, situation.rack
        return _as_choice(_greediest(board, rack, situation.bag_size, situation.can_exchange, ()))


@dataclass(frozen=True, slots=True, kw_only=True)
class CasualPlayer:
    """A beatable opponent, who looks at up to `tries` random spots and plays the best thing seen.

    It settles for a play once a tenth of its tries in a row have not bettered it. If it finds
    nothing at all, it gives up and exchanges some of its tiles, or passes.
    """

    tries: int = 300
    name: str = "casual"

    def __post_init__(self) -> None:
        count_option("tries", index(self.tries), 0, sys.maxsize)

    def choose(self, situation: Situation) -> Choice:
        """Decide on a turn."""
        rack, random = situation.rack, situation.random
        best, tries = self._search(situation.board, rack, random)
        if best or not situation.can_exchange:
            return Choice(best, tries=tries)
        swapped = random.sample(rack, random.randint(1, min(len(rack), situation.bag_size)))
        return Choice(exchange=tuple(swapped), tries=tries)

    def _search(
        self, board: Board, rack: tuple[str, ...], random: Random
    ) -> tuple[Move | None, int]:
        """The best play found, and the tries used."""
        spots = _spots(board)
        best, tries, last_try = None, 0, self.tries
        while spots and tries < last_try:
            tries += 1
            move = _try_spot(board, random.choice(spots), rack, random)
            if move and (best is None or move.score > best.score):
                best, last_try = move, min(self.tries, tries + self.tries // 10)
        return best, tries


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
        choose = _by_equity(self.leaves, board)
        return _as_choice(choose(board, situation.rack, in_bag, situation.can_exchange, unseen))


@dataclass(frozen=True, slots=True)
class MasterPlayer:
    """Simulates its ten best moves, and solves from a bag of two. Against several, an expert.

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
        count_option("iterations", index(self.iterations), 0, _MOST_ITERATIONS, least=1, clip=False)
        count_threads(self.threads)

    def choose(self, situation: Situation) -> Choice:
        """Decide on a turn."""
        position = _position(situation)
        if is_endgame(position):
            return Choice(position.solve(work=self.iterations * _ENDGAME_WORK).line[0])
        if is_pre_endgame(position):
            work = self.iterations * _PRE_ENDGAME_WORK
            (solved,) = position.solve_pre_endgame(top=1, work=work, threads=1, leaves=self.leaves)
            return Choice(solved.move, exchange=solved.exchange)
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


@dataclass(frozen=True, slots=True)
class LimitedPlayer:
    """Another player, who forms only words that `words` has too, such as the `common` lexicon."""

    player: Player
    words: Lexicon

    @property
    def name(self) -> str:
        """That of the player."""
        return name_of(self.player)

    def choose(self, situation: Situation) -> Choice | Move | str | None:
        """Decide on a turn."""
        board = situation.board
        known = filled_board(_shared_words(board.lexicon, self.words), board.layout, board.cells)
        return self.player.choose(replace(situation, board=known))


@once_per_lexicon
def _shared_words(lexicon: Lexicon, words: Lexicon) -> Lexicon:
    return lexicon & words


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


def quick_chooser(player: Player, board: Board) -> QuickChooser | None:
    """What `player.choose` comes down to on this board. A subclass may choose otherwise."""
    if type(player) is ExpertPlayer:
        return _by_equity(player.leaves, board)
    return _greediest if type(player) is GreedyPlayer else None


def _by_equity(given: LeavesSource | None, board: Board) -> QuickChooser:
    leaves = leaves_for(given, board.lexicon.tiles, board.layout).compiled
    return lambda board, rack, in_bag, can_exchange, unseen: best_choice(
        board, rack, bag_size=in_bag, can_exchange=can_exchange, opponent=unseen, leaves=leaves
    )


def name_of(player: Player) -> str:
    """A player's `name` if it has one, or else the name of its class."""
    if not callable(getattr(player, "choose", None)):
        raise TypeError(f"a player needs a choose method, which {type(player).__name__} lacks")
    return str(getattr(player, "name", type(player).__name__))


def _greediest(
    board: Board, rack: _Tiles, bag_size: int, can_exchange: bool, unseen: _Tiles
) -> Deed:
    """The `QuickChooser` of `GreedyPlayer`."""
    return board.best_move(rack) or (rack[:bag_size] if can_exchange else ())


def _as_choice(deed: Deed) -> Choice:
    """What a `QuickChooser` gave, as `choose` gives it."""
    return Choice(deed) if isinstance(deed, Move) else Choice(exchange=deed)


def _spots(board: Board) -> list[_Spot]:
    """The empty squares beside a tile, or on an empty board the start square."""
    if board.is_empty:
        return [board.layout.locate(board.layout.start)]
    cell = board.state.cell
    return [
        (row, column)
        for row in range(board.layout.rows)
        for column in range(board.layout.columns)
        if not cell(row, column)
        and any(cell(row + step, column) or cell(row, column + step) for step in (-1, 1))
    ]


def _try_spot(board: Board, spot: _Spot, rack: tuple[str, ...], random: Random) -> Move | None:
    """Anagram ever fewer of the tiles with the letters in the way, until a word covers the spot."""
    tiles = random.sample(rack, len(rack))
    down = random.random() < 0.5
    while tiles:
        if move := board.state.best_move(tuple(tiles), len(tiles), *spot, down):
            return move
        tiles.pop()
    return None
