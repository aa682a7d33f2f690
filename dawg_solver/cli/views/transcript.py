"""A game told line by line, as a pipe and a watcher get it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from dawg_solver.board import Game, Ranking, Turn
from dawg_solver.board.analysis.pre_endgame import SolvedAdvice
from dawg_solver.cli.streams import print_json, print_lines, printable
from dawg_solver.cli.views.advice import (
    best_line,
    endgame_value,
    solved_figures,
    unseen_count,
    unseen_groups,
    why_by_score,
)
from dawg_solver.cli.views.board import move_fields, show_board, show_rack
from dawg_solver.errors import counted


class Transcript:
    """Prints each thing that happens below the last. `humans` are the seats of those who type."""

    def __init__(self, game: Game, humans: set[int]) -> None:
        self.game, self.humans = game, humans
        self.tiles = game.board.lexicon.tiles

    def say(self, *lines: str) -> None:
        print_lines(map(printable, lines))

    def begin_game(self) -> None:
        game = self.game
        self.say(self.title())
        if game.turns:
            self.redraw_board()
        elif game.to_move in self.humans:
            show_board(game.board)

    def begin_turn(self) -> None:
        if len(self.humans) > 1:
            self.say(f"{self.game.names[self.game.to_move]} to play")
        self.show_rack(self.game.situation.rack)

    def report(self, turn: Turn) -> None:
        self.say("", self.deed(turn))
        self.redraw_board()

    def undone(self, turn: Turn) -> None:
        self.say("", f"taken back: {self.deed(turn)}")
        self.redraw_board()

    def redraw(self) -> None:
        self.redraw_board()
        self.show_rack(self.game.situation.rack)

    def redraw_board(self) -> None:
        game = self.game
        show_board(game.board, game.turns[-1].move if game.turns else None)
        self.say(f"{self.scores()}; {game.bag_size} in the bag")

    def show_rack(self, rack: Sequence[str]) -> None:
        show_rack(self.tiles, rack)

    def show_unseen(self) -> None:
        position = self.game.position
        self.say(f"{unseen_count(position)}: {unseen_groups(position)}")

    def help(self, commands: Mapping[str, str]) -> None:
        self.say(*(f"  {command:10} {effect}" for command, effect in commands.items()))

    def hint(self, ranking: Ranking) -> None:
        self.say(*self.hint_lines(ranking))

    def stop(self, saved_in: str | None) -> None:
        print(printable(f"stopped at {self.scores()}" + f"; saved in {saved_in}" * bool(saved_in)))

    def end_game(self) -> None:
        self.say("", *self.result_lines())

    def result_lines(self) -> Iterator[str]:
        game = self.game
        if all(game.racks):
            turns = game.board.layout.scoreless_turns
            yield f"{'six' if turns == 6 else turns} turns without a score end the game"
        for name, rack, points in zip(game.names, game.racks, game.adjustments, strict=True):
            left = f"is left with {self.tiles.join(rack)}" if rack else "went out"
            yield f"{name} {left}: {points:+}"
        yield f"final score: {self.scores()}"
        winners = self.winners()
        yield f"{winners[0]} wins" if len(winners) == 1 else f"{' and '.join(winners)} tie"

    def hint_lines(self, ranking: Ranking) -> Iterator[str]:
        tiles = self.tiles
        for place, advice in enumerate(ranking.advice):
            line = f"{'  or:' if place else 'hint:'} {advice}"
            line += f" scores {advice.score}" if advice.move else ""
            line += f", keeps {tiles.join(advice.leave)}" if advice.leave else ""
            if ranking.basis == "endgame":
                line += f"; {endgame_value(ranking, advice)} by the end"
            elif isinstance(advice, SolvedAdvice):
                line += "; wins {}, spread {}".format(*solved_figures(advice))
            elif ranking.basis == "equity":
                line += f"; equity {advice.equity:.1f}"
            yield line
        if ranking.basis == "score":
            yield why_by_score(self.game.board)
        elif ranking.basis == "endgame":
            yield f"{'best line' if ranking.exact else 'not exact; so far'}: {best_line(ranking)}"

    def title(self) -> str:
        game = self.game
        resumed = f", resumed after turn {game.resumed_after}" if game.resumed_after else ""
        return f"{' v '.join(game.names)}, seed {game.seed}{resumed}"

    def deed(self, turn: Turn) -> str:
        name = self.game.names[turn.player]
        tries = "" if turn.tries is None else f" ({counted(turn.tries, 'try', 'tries')})"
        if turn.move:
            return f"{name} played {turn.move.word} for {turn.score} at {turn.move.square}{tries}"
        swapped = len(turn.exchanged)
        deed = f"swapped {counted(swapped, 'tile')}" if swapped else "passed"
        return f"{name} gave up and {deed}{tries}" if tries else f"{name} {deed}"

    def scores(self) -> str:
        pairs = zip(self.game.names, self.game.scores, strict=True)
        return ", ".join(f"{name} {score}" for name, score in pairs)

    def winners(self) -> list[str]:
        return [self.game.names[player] for player in self.game.result().winners]


class JsonTranscript(Transcript):
    """One object for each turn, and one for the result."""

    def begin_game(self) -> None:
        pass

    def report(self, turn: Turn) -> None:
        print_json(
            {
                "player": self.game.names[turn.player],
                "rack": self.tiles.join(turn.rack),
                "move": move_fields(turn.move),
                "exchanged": self.tiles.join(turn.exchanged),
                "score": turn.score,
                "total": turn.total,
                "tries": turn.tries,
            }
        )

    def end_game(self) -> None:
        scores = dict(zip(self.game.names, self.game.scores, strict=True))
        print_json({"seed": self.game.seed, "scores": scores, "winners": self.winners()})
