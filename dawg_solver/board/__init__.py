"""Boards, moves, advice, games and their records."""

from importlib import import_module

# Imported on first use, so that listing moves does not pay for games. Type checkers read the stub.
_NAMES = {
    "analysis.advice": "Advice",
    "analysis.endgame": "Endgame",
    "analysis.leaves": "Leaves",
    "analysis.position": "Position read_cgp",
    "analysis.pre_endgame": "Draw SolvedAdvice",
    "play.game": "Game play_game",
    "play.match": "MatchResult Standing play_match",
    "play.players": "CasualPlayer ExpertPlayer GreedyPlayer LimitedPlayer MasterPlayer",
    "play.ranking": "Ranking rank_moves",
    "play.review": "PlayerSummary TurnReview missed_bingos review_game summarize_players",
    "records.gcg": "read_gcg",
    "records.grid": "read_grid",
    "records.record": "Event GameRecord",
    "records.typed": "posed read_position",
    "rules.board": "Board Doubt",
    "rules.layout": "Layout Premium",
    "rules.move": "Move PlacedTile",
    "rules.turns": "Choice GameResult Player Situation Turn",
}
_HOMES = {name: home for home, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)
