"""The player who types."""

from __future__ import annotations

from dawg_solver.board import Choice, Situation
from dawg_solver.board.play.choices import check_choice
from dawg_solver.cli.streams import ask, printable
from dawg_solver.cli.views.board import show_rack
from dawg_solver.errors import DawgSolverError, MoveError

_HELP = """\
  8D WORD    play across from row 8, column D; D8 WORD plays down
             (write the whole word; a blank is used when needed, or where you mix in lower case)
  swap ABC   exchange these tiles, with ? for a blank
  pass       do nothing
  hint       see the highest-scoring move
  quit       stop the game"""


class Quit(Exception):
    """The player has left the table."""


class HumanPlayer:
    """Reads moves from standard input, and asks again after a mistake."""

    name = "human"

    def choose(self, situation: Situation) -> Choice:
        show_rack(situation.board.lexicon.tiles, situation.rack)
        while True:
            line = _ask()
            try:
                if choice := _obey(line, situation):
                    check_choice(situation, choice)
                    return choice
            except DawgSolverError as error:
                print(printable(str(error)))


def _ask() -> str:
    line = ask("your move (or hint, swap, pass, help, quit): ")
    if line is None:
        raise Quit
    return line


def _obey(line: str, situation: Situation) -> Choice | None:
    """The choice that a line makes, or None if it only asked for something."""
    command, *rest = line.replace("-", "swap ", line.startswith("-")).split() or [""]
    command = command.lower()
    if command in ("swap", "exchange"):
        if not (exchange := situation.board.lexicon.tiles.split(" ".join(rest))):
            raise MoveError("say which tiles to swap, as in: swap QV")
        return Choice(exchange=exchange)
    if rest:  # so that a move typed the wrong way round, as "QUIT 8H", is only a mistake
        return Choice(line)
    if command in ("quit", "exit"):
        raise Quit
    if command == "pass":
        return Choice()
    if command == "hint":
        best = situation.board.best_move(situation.rack)
        print(f"hint: {best} scores {best.score}" if best else "hint: no word fits; swap or pass")
    elif command in ("help", "?"):
        print(_HELP)
    elif command:
        return Choice(line)
    return None
