"""Boards, moves, games and their records."""

from dawg_solver.board.play.game import Game, play_game
from dawg_solver.board.play.players import CasualPlayer, GreedyPlayer
from dawg_solver.board.play.review import TurnReview, review_game
from dawg_solver.board.records.cgp import Position, read_cgp
from dawg_solver.board.records.gcg import Event, GameRecord, read_gcg
from dawg_solver.board.records.grid import read_grid
from dawg_solver.board.rules.board import Board
from dawg_solver.board.rules.layout import Layout, Premium
from dawg_solver.board.rules.move import Move, PlacedTile
from dawg_solver.board.rules.turns import Choice, GameResult, Player, Situation, Turn

__all__ = [
    "Board",
    "CasualPlayer",
    "Choice",
    "Event",
    "Game",
    "GameRecord",
    "GameResult",
    "GreedyPlayer",
    "Layout",
    "Move",
    "PlacedTile",
    "Player",
    "Position",
    "Premium",
    "Situation",
    "Turn",
    "TurnReview",
    "play_game",
    "read_cgp",
    "read_gcg",
    "read_grid",
    "review_game",
]
