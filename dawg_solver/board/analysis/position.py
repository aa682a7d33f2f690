"""A board with racks and scores, and the questions that the side to move asks of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from types import EllipsisType
from typing import TYPE_CHECKING, Any

from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.cgp import BOARD_OPCODES, parse_cgp, write_cgp
from dawg_solver.board.rules.move import Move
from dawg_solver.errors import BoardError, RackError

if TYPE_CHECKING:
    from dawg_solver.board.analysis.advice import Advice
    from dawg_solver.board.analysis.endgame import Endgame, Ending
    from dawg_solver.board.analysis.leaves import LeavesSource
    from dawg_solver.board.analysis.pre_endgame import SolvedAdvice
    from dawg_solver.board.rules.layout import LayoutSource
    from dawg_solver.lexicon import Lexicon
    from dawg_solver.tiles import Tiles


@dataclass(frozen=True, slots=True)
class Position:
    """A board with the players' racks and scores, the side to move first."""

    board: Board
    _: KW_ONLY
    racks: tuple[str, ...] = ("", "")
    scores: tuple[int, ...] = (0, 0)
    scoreless_turns: int = 0
    opcodes: dict[str, str] = field(default_factory=dict, hash=False)

    def __eq__(self, other: object) -> bool:
        return self._facts() == other._facts() if isinstance(other, Position) else NotImplemented

    def _facts(self) -> tuple[object, ...]:
        """Opcodes that only restate the board are left out, so that a position reads back equal."""
        opcodes = {name: v for name, v in self.opcodes.items() if name not in BOARD_OPCODES}
        return self.board, self.racks, self.scores, self.scoreless_turns, opcodes

    @property
    def unseen(self) -> tuple[str, ...]:
        """The bag and the other players' racks together, in alphabet order with blanks last."""
        bag = Counter(self.board.lexicon.tiles.bag)
        bag.subtract(self.board.notation.spent(self.board.cells))
        bag.subtract(self._rack())
        return tuple(bag.elements())

    @property
    def bag_size(self) -> int:
        """How many of the unseen tiles are in the bag, if the other players' racks are full."""
        held = self.board.layout.rack_size * max(len(self.racks) - 1, 1)
        notation = self.board.notation
        seen = Counter([*notation.spent(self.board.cells), *self._rack()]).get
        left = [count - seen(tile, 0) for tile, count in notation.supply.items()]
        return max(sum([count for count in left if count > 0]) - held, 0)

    def advise(self, *, top: int | None = 10, leaves: LeavesSource | None = None) -> list[Advice]:
        """The `top` moves and exchanges by equity, or all of them, best first."""
        from dawg_solver.board.analysis.advice import advise

        bag_size = self.bag_size
        return advise(
            self.board,
            self._known_rack(),
            bag_size=bag_size,
            can_exchange=bag_size >= self.board.layout.exchange_minimum,
            opponent=() if bag_size else self.unseen,
            top=top,
            leaves=leaves,
        )

    def simulate(
        self,
        *,
        top: int | None = 10,
        plies: int = 2,
        iterations: int | None = None,
        seconds: float | None = None,
        work: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
        leaves: LeavesSource | None = None,
        include: Iterable[Advice] = (),
        opponent: str = "",
        progress: Callable[[float, float], object] | None = None,
    ) -> list[Advice]:
        """The `top` plays by equity, and those to `include`, ranked by their chance of winning.

        Each is played on for `plies` turns against racks drawn from the unseen tiles. It ends after
        `iterations` draws (1,000 if no budget is given), `work` rollouts in all, or `seconds`.
        Without `seconds`, a seed gives the same answer on any number of threads. With it, plays
        past the tenth are left out if there is no time to roll them out twice. `opponent` is tiles
        known to be on the other rack.
        """
        from dawg_solver.board.analysis.simulation import simulate

        if len(self.racks) > 2:
            raise BoardError(f"a simulation is for two players, not {len(self.racks)}")
        if len(self.scores) != 2:
            raise BoardError(f"a simulation needs two scores, not {len(self.scores)}")
        return simulate(
            self.board,
            self._known_rack(),
            self.unseen,
            spread=self.scores[0] - self.scores[1],
            scoreless_turns=self.scoreless_turns,
            top=top,
            plies=plies,
            iterations=iterations,
            seconds=seconds,
            work=work,
            seed=seed,
            threads=threads,
            leaves=leaves,
            include=include,
            known=self.held_by_opponent(opponent),
            progress=progress,
        )

    def solve(
        self,
        *,
        seconds: float | None = None,
        work: int | None = None,
        first: Move | str | EllipsisType | None = ...,
    ) -> Endgame:
        """The value and the best line of a position whose bag is empty.

        The search stops after `seconds`, or after `work` positions, which gives the same answer on
        any machine. `first` is a move that the line must start with, or None for a pass.
        """
        if first is ...:
            return self._ending().solve_moves(1, seconds, work)[0]
        return self._ending().solve_after(first, seconds, work)

    def solve_moves(
        self, *, top: int = 10, seconds: float | None = None, work: int | None = None
    ) -> list[Endgame]:
        """As `solve`, for each of the `top` first moves, best first. They share the budget.

        Moves past the tenth are left out if `seconds` leaves no time even to estimate them.
        """
        return self._ending().solve_moves(top, seconds, work)

    def solve_pre_endgame(
        self,
        *,
        top: int = 10,
        seconds: float | None = None,
        work: int | None = None,
        threads: int | None = None,
        leaves: LeavesSource | None = None,
        include: Iterable[Advice] = (),
        opponent: str = "",
    ) -> list[SolvedAdvice]:
        """With one or two tiles in the bag: the `top` plays and those to `include`, best first.

        Each is solved against every draw, and ranked by the games won and then by spread. One that
        leaves a tile in the bag for the opponent to draw blind is simulated instead. `opponent` is
        tiles known to be on the other rack. With `work`, the most positions to search, it takes
        one thread and gives the same answer on any machine.
        """
        from dawg_solver.board.analysis.pre_endgame import solve_pre_endgame

        if (len(self.racks), len(self.scores)) != (2, 2):
            raise BoardError("a pre-endgame is solved for two players, with a score for each")
        return solve_pre_endgame(
            self.board,
            self._known_rack(),
            self.unseen,
            spread=self.scores[0] - self.scores[1],
            scoreless_turns=self.scoreless_turns,
            top=top,
            seconds=seconds,
            work=work,
            threads=threads,
            leaves=leaves,
            include=include,
            known=self.held_by_opponent(opponent),
        )

    def held_by_opponent(self, tiles: str) -> tuple[str, ...]:
        """These tiles, if the opponent can hold them."""
        known = self.board.split_rack(tiles or "")
        if known and (lacking := list((Counter(known) - Counter(self.unseen)).elements())):
            join = self.board.lexicon.tiles.join
            raise RackError(
                f"the opponent cannot hold {join(known)}: the unseen tiles lack {join(lacking)}"
            )
        return known

    def to_cgp(self) -> str:
        """The position as one line, which `read_cgp` reads back."""
        return write_cgp(self.board, self.racks, self.scores, self.scoreless_turns, self.opcodes)

    def to_svg(self, *, move: Move | str | None = None) -> str:
        """A picture of the board and the rack of the side to move, with `move` picked out."""
        return self.board.to_svg(move=move, rack=self.racks[0] or None)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def to_dict(self) -> dict[str, Any]:
        """The position as plain values, with the board as the rows of a grid."""
        return {
            "board": str(self.board).split("\n"),
            "racks": list(self.racks),
            "scores": list(self.scores),
            "scoreless_turns": self.scoreless_turns,
            "opcodes": dict(self.opcodes),
        }

    def check_supply(self) -> None:
        """Refuse more copies of a tile, on the board and the racks together, than the set has."""
        others = (tile for rack in self.racks[1:] for tile in self.board.split_rack(rack))
        self.board.check_supply([*self._rack(), *others])

    def _rack(self) -> tuple[str, ...]:
        if isinstance(self.racks, str) or not self.racks:
            raise TypeError('racks must hold a rack for each player, as in racks=("RETAINS", "")')
        return self.board.split_rack(self.racks[0])

    def _known_rack(self) -> tuple[str, ...]:
        if rack := self._rack():
            self.check_supply()
            return rack
        raise RackError("the side to move has no rack; give the position one")

    def _ending(self) -> Ending:
        from dawg_solver.board.analysis.endgame import ending_of

        return ending_of(self.board, self.racks, self.unseen, self.scoreless_turns)


def read_cgp(
    text: str, lexicon: Lexicon, *, layout: LayoutSource | None = None, tiles: Tiles | None = None
) -> Position:
    """Read a position. All that follows the rows may be left out.

    Without `layout`, the `bdn` opcode names it, or else the size and the tiles do.
    Without `tiles`, the lexicon must suit those that the `ld` opcode names or `lex` implies.
    """
    board, racks, scores, scoreless, opcodes = parse_cgp(text, lexicon, layout, tiles)
    return Position(board, racks=racks, scores=scores, scoreless_turns=scoreless, opcodes=opcodes)
