"""Boards, moves, advice, games and their records."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dawg_solver.board.analysis.advice import Advice
    from dawg_solver.board.analysis.endgame import Endgame
    from dawg_solver.board.analysis.leaves import Leaves
    from dawg_solver.board.analysis.position import Position
    from dawg_solver.board.play.experts import ExpertPlayer, MasterPlayer
    from dawg_solver.board.play.game import Game, play_game
    from dawg_solver.board.play.match import MatchResult, Standing, play_match
    from dawg_solver.board.play.players import CasualPlayer, GreedyPlayer
    from dawg_solver.board.play.ranking import Ranking, rank_moves
    from dawg_solver.board.play.review import review_game
    from dawg_solver.board.play.verdicts import (
        PlayerSummary,
        TurnReview,
        missed_bingos,
        summarize_players,
    )
    from dawg_solver.board.records.cgp import read_cgp
    from dawg_solver.board.records.gcg import Event, GameRecord, read_gcg
    from dawg_solver.board.records.grid import read_grid
    from dawg_solver.board.rules.board import Board
    from dawg_solver.board.rules.layout import Layout, Premium
    from dawg_solver.board.rules.move import Move, PlacedTile
    from dawg_solver.board.rules.turns import Choice, GameResult, Player, Situation, Turn

__all__ = [
    "Advice",
    "Board",
    "CasualPlayer",
    "Choice",
    "Endgame",
    "Event",
    "ExpertPlayer",
    "Game",
    "GameRecord",
    "GameResult",
    "GreedyPlayer",
    "Layout",
    "Leaves",
    "MasterPlayer",
    "MatchResult",
    "Move",
    "PlacedTile",
    "Player",
    "PlayerSummary",
    "Position",
    "Premium",
    "Ranking",
    "Situation",
    "Standing",
    "Turn",
    "TurnReview",
    "missed_bingos",
    "play_game",
    "play_match",
    "rank_moves",
    "read_cgp",
    "read_gcg",
    "read_grid",
    "review_game",
    "summarize_players",
]

# Imported on first use, so that listing moves does not pay for games or simulation.
_NAMES = {
    "analysis.advice": "Advice",
    "analysis.endgame": "Endgame",
    "analysis.leaves": "Leaves",
    "analysis.position": "Position",
    "play.experts": "ExpertPlayer MasterPlayer",
    "play.game": "Game play_game",
    "play.match": "MatchResult Standing play_match",
    "play.players": "CasualPlayer GreedyPlayer",
    "play.ranking": "Ranking rank_moves",
    "play.review": "review_game",
    "play.verdicts": "PlayerSummary TurnReview missed_bingos summarize_players",
    "records.cgp": "read_cgp",
    "records.gcg": "Event GameRecord read_gcg",
    "records.grid": "read_grid",
    "rules.board": "Board",
    "rules.layout": "Layout Premium",
    "rules.move": "Move PlacedTile",
    "rules.turns": "Choice GameResult Player Situation Turn",
}
_HOMES = {name: home for home, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return list(__all__)
