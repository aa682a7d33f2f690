"""Ranking by equity, against working out the equity of every move."""

import json
from collections import Counter
from itertools import combinations

import pytest
from board.small_games import ALPHABETS, SmallGame

from dawg_solver import Lexicon, TileSet
from dawg_solver.board import Board, Game, Layout, Position
from dawg_solver.board.analysis.advice import advise, appraise, best_choice
from dawg_solver.errors import LimitError, MoveError, RackError


def exposure(board, move):
    """The steps of the premiums beside the vowels of an opening move."""
    steps = 0
    for tile in move.placed:
        row, column = board.layout.locate(tile.square)
        for side in (-1, 1) if tile.tile in board.lexicon.tiles.vowels else ():
            square = (row, column + side) if move.down else (row + side, column)
            if board.layout.holds(*square):
                premium = board.layout.premium(f"{chr(65 + square[1])}{square[0] + 1}")
                steps += premium.letter + premium.word - 2
    return steps


def naive_equities(board, rack, leaves, *, bag_size, can_exchange, opponent):
    """By the word and its square, or the tiles exchanged, and the leave. The pass is left out."""
    values, equities = board.lexicon.tiles.values, {}

    def keeping(spent):
        leave = tuple(sorted((Counter(rack) - Counter(spent)).elements()))
        if bag_size:
            return leave, leaves[leave] if leave else 0
        if leave:
            return leave, -10 - 2 * sum(values.get(tile, 0) for tile in leave)
        return leave, 2 * sum(values.get(tile, 0) for tile in opponent)

    for move in board.moves(rack):
        leave, worth = keeping(move.spent())
        equity = move.score + worth - (0.35 * exposure(board, move) if board.is_empty else 0)
        equities.setdefault(
            (
                move.square,
                move.word.upper(),
                move.placed[0].square,
                tuple(tile.tile for tile in move.placed),
                leave,
            ),
            round(equity, 3),
        )
    for count in range(1, min(bag_size, len(rack)) + 1 if can_exchange else 0):
        for spent in combinations(sorted(rack), count):
            leave, equities[spent, keeping(spent)[0]] = keeping(spent)
    return equities


def identity(advice):
    move, leave = advice.move, tuple(sorted(advice.leave))
    if not move:
        return tuple(sorted(advice.exchange)), leave
    tiles = tuple(tile.tile for tile in move.placed)
    return move.square, move.word.upper(), move.placed[0].square, tiles, leave


@pytest.mark.parametrize("kind", ALPHABETS)
@pytest.mark.parametrize("seed", range(5))
def test_the_top_plays_are_those_of_ranking_them_all(kind, seed, tmp_path):
    game = SmallGame(kind, seed)
    leaves, walked, mapped = game.leaves(tmp_path), game.empty_board(), game.empty_board("now")
    for move in game.moves(6):
        rack, bag = game.rack(), {"bag_size": game.chance.choice([0, 2, 30, 30])}
        bag["opponent"] = game.rack()
        outlook = {**bag, "can_exchange": game.chance.random() < 0.7}
        *ranked, passing = advise(walked, rack, top=None, leaves=leaves, **outlook)
        expected = naive_equities(walked, rack, leaves, **outlook)
        assert {identity(advice): advice.equity for advice in ranked} == expected
        assert [advice.equity for advice in ranked] == sorted(expected.values(), reverse=True)
        assert str(passing) == "pass"
        ranked.append(passing)
        for board in (walked, mapped):
            for top in (0, 1, 3, 40, 10**30):
                assert advise(board, rack, top=top, leaves=leaves, **outlook) == ranked[:top]
            choice = best_choice(board, rack, leaves=leaves, **outlook)
            assert choice == (ranked[0].move or ranked[0].exchange)
        for advice in [*ranked[:: 1 + len(ranked) // 9], passing]:
            play = advice.move or advice.exchange
            assert appraise(walked, rack, play, leaves=leaves, **bag) == advice
            assert not advice.move or walked.check(advice.move, rack=rack) == advice.move
        walked, mapped = walked.play(move), mapped.play(move)


@pytest.fixture
def board():
    return Board(Lexicon.from_words(["cat", "at", "zoo"]))


def test_a_vowel_between_double_letters_costs_the_opening_move(board):
    ranked = advise(board, "CAT", bag_size=86, can_exchange=False, top=3)
    assert [(str(a), a.equity) for a in ranked] == [
        ("8G CAT", 10),
        ("8F CAT", 9.3),
        ("8H CAT", 9.3),
    ]


def test_advice_is_text_and_json(board):
    ranked = advise(board, "?QZ", bag_size=86, can_exchange=True, top=None)
    assert {"swap Q?", "swap QZ?", "pass"} < set(map(str, ranked))
    (advice,) = advise(board, "ZOO?", bag_size=0, can_exchange=False, opponent="Q", top=1)
    told = json.loads(json.dumps(advice.to_dict()))
    assert told.pop("move")["word"] == "ZOO"
    assert told == {"exchange": [], "leave": ["?"], "score": 24, "equity": 13.3}  # 24 - 10 - 0.7


def test_bad_questions_are_refused(board):
    for error, change in [
        (LimitError, {"top": -1}),
        (LimitError, {"bag_size": -1}),
        (TypeError, {"top": 2.0}),
        (TypeError, {"bag_size": "7"}),
        (RackError, {"rack": "ABCDEFGH"}),
    ]:
        with pytest.raises(error):
            advise(board, **{"rack": "CAT", "bag_size": 7, "can_exchange": True} | change)
    with pytest.raises(MoveError, match="lacks C"):
        appraise(board, "AT", board.check("8G CAT"), bag_size=7)


def test_scores_too_large_for_equity_are_refused():
    lexicon = Lexicon.from_words(["aa"], tiles=TileSet([("A", 20, 999)], blanks=0))
    board = Board(lexicon, layout=Layout(("4W " * 26 + "\n") * 2, rack_size=15))
    assert board.best_move("AA")
    with pytest.raises(LimitError, match="score too much"):
        advise(board, "AA", bag_size=0, can_exchange=False)


def test_an_exchange_reads_back_as_its_tiles_and_can_be_taken(tmp_path):
    lexicon = Lexicon.from_words(["corro"], "spanish")
    table = tmp_path / "leaves.csv"
    table.write_text("?,20\n")
    plays = Position(Board(lexicon), racks=("C H [CH] R R ?", "")).advise(top=None, leaves=table)
    for advice in plays[:-1]:
        if advice.exchange:
            assert lexicon.tiles.split(str(advice).removeprefix("swap ")) == advice.exchange
    game = Game(lexicon, seed=1)
    advice = next(each for each in game.position.advise(leaves=table) if each.exchange)
    assert game.take_turn(advice).exchanged == advice.exchange
