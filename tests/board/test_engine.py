"""The position that a board carries, the collector, and the quick way to check a move."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from board.naive_moves import naive_moves
from board.small_games import ALPHABETS, SmallGame

import dawg_solver
from dawg_solver import Lexicon
from dawg_solver._core.board import engine
from dawg_solver.board import Board, Layout
from dawg_solver.board.rules.board import filled_board
from dawg_solver.errors import MoveError


@pytest.fixture(params=[(kind, seed) for kind in ALPHABETS for seed in range(5)], ids=str)
def game(request):
    return SmallGame(*request.param)


def boards_of(board, moves):
    return [board, *(board := board.play(move) for move in moves)]


def fresh_image(board):
    return engine.position_image(filled_board(board.lexicon, board.layout, board.cells).state)


def test_updated_cross_checks_equal_fresh_ones_and_unmake_restores_everything(game):
    moves = game.moves()
    boards = boards_of(game.empty_board(), moves)
    fresh = list(map(fresh_image, boards))
    made, unmade = engine.images_of_line(boards[0].state, moves)
    assert [engine.position_image(board.state) for board in boards] == fresh
    assert made == fresh[1:]
    assert unmade == fresh[-2::-1]
    assert len(set(fresh)) == len(fresh)


def test_cross_checks_are_the_same_with_the_word_map(game):
    moves, mapped = game.moves(), game.empty_board("now")
    mapped.best_move(game.used[:1])
    for plain, board in zip(
        boards_of(game.empty_board(), moves), boards_of(mapped, moves), strict=True
    ):
        assert engine.position_image(board.state) == fresh_image(board) == fresh_image(plain)


def test_a_phony_that_stays_on_the_board_can_be_made_and_unmade():
    empty = Board(Lexicon.from_words(["ab"]))
    phony = Board(Lexicon.from_words(["ba"])).check("8H BA")
    made, unmade = engine.images_of_line(empty.state, [phony])
    assert (made, unmade) == ([fresh_image(empty.after(phony))], [fresh_image(empty)])
    with pytest.raises(MoveError, match="BA is not a valid word"):
        empty.play(phony)


def test_an_opening_move_down_leaves_no_trace_of_the_start_square():
    empty = Board(Lexicon.from_words(["ab"]))
    board = empty.play(empty.check("H7 AB"))
    assert engine.position_image(board.state) == fresh_image(board)


def test_a_collector_keeps_all_the_best_or_the_best_few(game):
    for board in boards_of(game.empty_board(), game.moves(4)):
        rack = game.rack()
        moves = list(board.moves(rack))
        kept = engine.generated(board.state, rack, 0)
        assert Counter(move for move, _ in kept) == Counter(moves)
        assert all(Counter([*move.spent(), *leave]) == Counter(rack) for move, leave in kept)
        for limit in (1, 2, 7):
            assert [move for move, _ in engine.generated(board.state, rack, limit)] == moves[:limit]


def has_word_map(lexicon):
    return "WordMap" in dict(lexicon.aids.built)


def test_the_word_map_finds_the_same_best_move(game):
    empty = game.empty_board("now")
    for board in boards_of(empty, game.moves()):
        for rack in (game.rack() for _ in range(4)):
            assert board.best_move(rack) == next(iter(board.moves(rack)), None)
    empty.best_move(game.used[:1])
    assert has_word_map(empty.lexicon) == (len(game.tiles.alphabet) <= 32)


@pytest.mark.parametrize(("rows", "columns"), [(2, 26), (26, 3), (26, 26)])
def test_the_word_map_agrees_on_the_largest_boards_and_among_phonies(game, rows, columns):
    premiums = game.chance.choice([["4W", "4L"], [*"....", "3L", "2W"]])
    squares = (" ".join(game.chance.choices(premiums, k=columns)) for _ in range(rows))
    lexicon = game.empty_board("now").lexicon
    cells = [0] * 12 + [lexicon.tiles.alphabet.index(tile) + 1 for tile in game.used]
    scattered = "".join(map(chr, game.chance.choices(cells, k=rows * columns)))
    board = filled_board(lexicon, Layout("\n".join(squares), rack_size=7), scattered)
    for rack in (game.rack()[:7] for _ in range(2)):
        assert board.best_move(rack) == next(iter(board.moves(rack)), None)


@pytest.mark.parametrize(
    ("index", "at_first", "later"),
    [("auto", False, True), ("now", True, True), ("never", False, False)],
)
def test_the_index_policy_decides_on_the_word_map(index, at_first, later):
    board = Board(dawg_solver.load("common", index=index))
    first = board.best_move("CAT")
    assert has_word_map(board.lexicon) == at_first
    assert {board.best_move("CAT") for _ in range(2000)} == {first}
    assert has_word_map(board.lexicon) == later


def test_threads_agree_while_one_of_them_builds_the_word_map():
    racks = ["RETAINS", "QUIZ?OE", "AOOOO??", "VEX"] * 10
    walked, mapped = (
        Board(dawg_solver.load(index=index)).play("8G CAT") for index in ("never", "now")
    )
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(mapped.best_move, racks)) == list(map(walked.best_move, racks))
    assert [name for name, _ in mapped.lexicon.aids.built].count("WordMap") == 1


def test_a_search_ends_when_its_flag_is_set():
    board = Board(Lexicon.from_words(["cat", "at"]))
    assert engine.generated(board.state, "CAT", 0)
    assert engine.generated(board.state, "CAT", 0, stop=1) is None


def verdict(check, *arguments):
    try:
        return check(*arguments)
    except MoveError as error:
        return str(error)


def test_a_move_is_accepted_just_if_the_naive_rules_find_it(game):
    """Moves from other boards of the game, and for other racks, are wrong in every way."""
    boards = boards_of(game.empty_board(), game.moves(4))
    racks = [game.rack() for _ in boards]
    moves = [m for board in boards for rack in racks for m in board.moves(rack)[::23][:6]]
    for board, rack in zip(boards[1:], racks, strict=False):
        legal = {frozenset(placed): score for _, placed, score in naive_moves(board, rack)}
        for move in moves:
            dotted = "".join(f"[{tile}]" if tile else "." for tile in move._tiles)
            for given in (move, f"{move.square} {dotted}", f"{move.square} {move.word[1:]}"):
                judged = verdict(lambda b, m, r: b.check(m, rack=r), board, given, rack)
                assert isinstance(judged, str) or legal[frozenset(judged.placed)] == judged.score
        for move in board.moves(rack)[::7]:
            assert board.check(move, rack=rack) == move


@pytest.mark.parametrize(
    "change",
    [{"square": "8Z"}, {"square": "H"}, {"square": "8O"}, {"word": "COT"}, {"_tiles": ("C",) * 40}],
)
def test_a_record_that_was_altered_is_refused(change):
    board = Board(Lexicon.from_words(["cat"]))
    with pytest.raises(MoveError):
        board.play(replace(board.best_move("CAT"), **change))


def test_a_generated_move_is_an_ordinary_record():
    move = Board(Lexicon.from_words(["cat"])).best_move("CA?")
    assert pickle.loads(pickle.dumps(move)) == replace(move) == move
    assert move.to_dict() == {
        "square": "8F",
        "word": "CAt",
        "score": 8,
        "is_bingo": False,
        "down": False,
        "placed": [
            {"square": "F8", "tile": "C", "blank": False},
            {"square": "G8", "tile": "A", "blank": False},
            {"square": "H8", "tile": "T", "blank": True},
        ],
    }
