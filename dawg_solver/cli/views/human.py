"""The player who types."""

from __future__ import annotations

from random import Random

from dawg_solver.board import Choice, Game, Leaves, Turn
from dawg_solver.board.rules.squares import read_square, square_and_word
from dawg_solver.cli.streams import ask
from dawg_solver.cli.views.progress import ProgressBar
from dawg_solver.cli.views.transcript import Transcript
from dawg_solver.errors import DawgSolverError, MoveError

_PROMPT = "your move (or hint, swap, pass, help, quit): "
_HELP = {
    "8D WORD": "play across from row 8, column D; D8 WORD plays down",
    "": "(the whole word; mix in lower case to say where a blank goes)",
    "WORD 8D": "the same, and so is 8D across WORD",
    "check WORD": "see whether it is valid; with a square, what the move scores",
    "swap ABC": "exchange these tiles, with ? for a blank",
    "pass": "do nothing",
    "hint": "see the advised moves",
    "shuffle": "mix the tiles on your rack",
    "undo": "take back your last turn, and the replies to it",
    "unseen": "list the tiles in the bag and on the other racks",
    "board": "draw the board again",
    "quit": "stop the game",
}
_SYNONYMS = {
    "?": "help",
    "bag": "unseen",
    "exchange": "swap",
    "exit": "quit",
    "redraw": "board",
    "tiles": "unseen",
}


class Quit(Exception):
    """The player has left the table."""


class Humans:
    """Those who sit at the keyboard, in these seats. After a mistake they are asked again."""

    def __init__(
        self, game: Game, seats: set[int], view: Transcript, leaves: Leaves | None
    ) -> None:
        self._game, self._seats, self._view = game, seats, view
        self._leaves = leaves
        self._shuffler = Random(game.seed)  # not the game's own, which must stay as it is

    def act(self) -> Turn | None:
        """Obey lines until one takes a turn, which is returned, or takes turns back."""
        self._view.begin_turn()
        before = len(self._game.turns)
        while (after := len(self._game.turns)) == before:
            line = ask(_PROMPT)
            if line is None:
                raise Quit
            try:
                self._obey(line)
            except DawgSolverError as error:
                self._view.say(str(error))
        return self._game.turns[-1] if after > before else None

    def _obey(self, line: str) -> None:
        command, *rest = line.replace("-", "swap ", line.startswith("-")).split() or [""]
        command = _SYNONYMS.get(command.lower(), command.lower())
        game, view = self._game, self._view
        match command, rest:
            case _ if (move := square_and_word(line)) and " " not in move[1]:  # also "QUIT 8H"
                game.take_turn(line)
            case "check", _:
                view.say(*self._verdicts(rest))
            case "swap", _:
                if not (exchange := game.board.lexicon.tiles.split(" ".join(rest))):
                    raise MoveError("say which tiles to swap, as in: swap QV")
                game.take_turn(Choice(exchange=exchange))
            case "pass", []:
                game.take_turn(None)
            case "quit", []:
                raise Quit
            case "hint", []:
                with ProgressBar("Solving"):
                    ranking = game.hint(leaves=self._leaves)
                view.hint(ranking)
            case "shuffle", []:
                rack = game.situation.rack
                view.show_rack(self._shuffler.sample(rack, len(rack)))
            case "undo", []:
                view.undone(game.undo(players=self._seats))
            case "unseen", []:
                view.show_unseen()
            case "board", []:
                view.redraw()
            case "help", []:
                view.help(_HELP)
            case "", []:
                view.say()
            case _:
                game.take_turn(line)

    def _verdicts(self, words: list[str]) -> list[str]:
        board = self._game.board
        if not words:
            raise MoveError("say which word to check, as in: check QI")
        if any(map(read_square, words)):
            move = board.check(" ".join(words), rack=self._game.situation.rack)
            return [f"{move} would score {move.score}"]
        return [f"{w.upper()} is {'valid' if w in board.lexicon else 'not valid'}" for w in words]
