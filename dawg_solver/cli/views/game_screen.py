"""A game as one screen that is drawn again after every line typed. It fits 80x24."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from rich.cells import set_cell_size

from dawg_solver.board import Game, Move, Ranking, Turn
from dawg_solver.cli import terminal
from dawg_solver.cli.streams import print_lines, printable
from dawg_solver.cli.terminal import BOLD, DIM, flowed, painter, width_of
from dawg_solver.cli.views.advice import rack_line, unseen_lines
from dawg_solver.cli.views.board import PanelledBoard
from dawg_solver.cli.views.transcript import Transcript

_SCORE_WIDTH = 5
_HANGING = 6  # under the move of a hint
_WIDEST_ENTRY = 26
_FIRST_HELP = "Type a square and a word: 8H WORD goes across, and H8 WORD down."


class GameScreen(Transcript):
    """The board, with the scores, unseen tiles and last turns beside it, and the rack below."""

    def __init__(self, game: Game, humans: set[int]) -> None:
        super().__init__(game, humans)
        self._news: list[str] = []  # what has happened since the last line was typed
        self._rack: Sequence[str] = ()
        self._drawn = False

    def say(self, *lines: str) -> None:
        self._draw([line for line in lines if line])

    def begin_game(self) -> None:
        self._news = [self.title(), _FIRST_HELP]

    def begin_turn(self) -> None:
        self._rack = self.game.situation.rack
        if len(self.humans) > 1:
            self._news.append(f"{self.game.names[self.game.to_move]} to play")
        self._draw(self._news)
        self._news = []

    def report(self, turn: Turn) -> None:
        """A human's move shows at once, since the computer may think for a while."""
        self._news.append(self.deed(turn))
        if turn.player in self.humans and self.game.to_move not in self.humans:
            self._rack = self.game.racks[turn.player]
            self._draw(self._news, unseen=False)

    def undone(self, turn: Turn) -> None:
        self._news = [f"taken back: {self.deed(turn)}"]

    def redraw(self) -> None:
        self._draw([])

    def show_rack(self, rack: Sequence[str]) -> None:
        self._rack = rack
        self._draw([])

    def hint(self, ranking: Ranking) -> None:
        self._draw(list(self.hint_lines(ranking)), marked=ranking.advice[0].move)

    def help(self, commands: Mapping[str, str]) -> None:
        """There is no room for it beside the board, so it takes the screen."""
        terminal.control(terminal.CLEAR)
        lines = [painter(BOLD)(f"  {name:10} ") + text for name, text in commands.items()]
        print_lines([*lines, "", painter(DIM)("Enter brings the board back."), ""])

    def end_game(self) -> None:
        self._rack = ()
        self._draw([*self._news[-1:], *self.result_lines()], unseen=False)

    def _draw(self, news: Sequence[str], marked: Move | None = None, unseen: bool = True) -> None:
        """The news goes below the board, or on a board too tall for that into the panel."""
        game = self.game
        last = next((turn.move for turn in reversed(game.turns) if turn.move), None)
        board = PanelledBoard(game.board, marked or last)
        rack = [rack_line(self.tiles, self._rack)] if self._rack else []
        spare = terminal.screen_height() - len(board.lines) - len(rack) - 1  # one is the prompt's
        width = board.panel_width
        below, panel = _flowed(news, 0, 0), self._score_lines(width)
        if len(below) > spare and board.has_room:
            below, panel = [], [*panel, "", *_flowed(news, width, _HANGING)]
        elif unseen:
            panel += ["", *unseen_lines(game.position, width)]
        room = (len(board.lines) if board.has_room else 0) - len(panel) - 1
        if room > 0:
            panel += ["", *(self._entry(t, width) for t in game.turns[-room:])]
        if self._drawn:  # the first time, what was printed before may matter
            terminal.control(terminal.CLEAR)
        self._drawn = True
        gap = [""] * (spare > len(below) + 1)
        print_lines([*board.beside(panel), *gap, *rack, *gap, *below])

    def _score_lines(self, width: int) -> list[str]:
        game = self.game
        to_move = None if game.is_over else game.to_move
        return [
            _with_score(f"{'>' if seat == to_move else ' '} {name}", score, width, BOLD)
            for seat, (name, score) in enumerate(zip(game.names, game.scores, strict=True))
        ]

    def _entry(self, turn: Turn, width: int) -> str:
        """One line of the score sheet. The computers' turns are dim."""
        deed = turn.move or (f"swap {len(turn.exchanged)}" if turn.exchanged else "pass")
        return _with_score(
            f"  {deed}", turn.score, width, "" if turn.player in self.humans else DIM
        )


def _flowed(news: Sequence[str], room: int, hanging: int) -> list[str]:
    return [line for text in news for line in flowed(printable(text), "", room, hanging=hanging)]


def _with_score(label: str, score: int, width: int, style: str) -> str:
    label, room = printable(label), max(min(width, _WIDEST_ENTRY) - _SCORE_WIDTH, 1)
    if width_of(label) > room:
        label = set_cell_size(label, room - 1) + "…"
    return painter(style)(f"{set_cell_size(label, room)}{score:{_SCORE_WIDTH}}")
