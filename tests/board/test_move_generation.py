"""The move generator against the naive one, on small random games of every kind."""

import pickle
import random
import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from board.naive_moves import naive_moves

import dawg_solver
from dawg_solver import Lexicon, TileSet
from dawg_solver.board import Board, Layout, read_cgp, read_grid
from dawg_solver.errors import BoardError, LimitError, RackError

SYLLABLES = [chr(0x4E00 + i) for i in range(255)]
# Each is an alphabet, and the few of its tiles that are used, so that words cross often.
ALPHABETS = {
    "latin": ("ABCDE", "ABCDE"),
    "digraphs": (["A", "C", "CH", "H", "L·L"], ["A", "C", "CH", "H", "L·L"]),
    "62 tiles": (SYLLABLES[:62], [SYLLABLES[i] for i in (0, 31, 60, 61)]),
    "63 tiles": (SYLLABLES[:63], [SYLLABLES[i] for i in (0, 32, 61, 62)]),
    "255 tiles": (SYLLABLES, [SYLLABLES[i] for i in (0, 61, 62, 63, 130, 254)]),
}


def random_board(chance, alphabet, used, *, rows, columns, longest, rack_size):
    tiles = TileSet([(tile, 5, chance.choice([0, 1, 1, 3, 90])) for tile in alphabet], blanks=2)
    lengths = [chance.randint(1, longest) for _ in range(40)] + [2, 3] * 10
    words = ["".join(chance.choices(used, k=length)) for length in lengths]
    premiums = [".", ".", ".", "2L", "3L", "4L", "2W", "3W", "4W"]
    layout = Layout(
        "\n".join(" ".join(chance.choices(premiums, k=columns)) for _ in range(rows)),
        start=f"{chr(65 + chance.randrange(columns))}{chance.randint(1, rows)}",
        rack_size=rack_size,
        bonus=chance.choice([0, 50]),
    )
    return Board(Lexicon.from_words(words, tiles=tiles), layout=layout)


def check_position(board, rack, chance):
    moves = list(board.moves(rack))
    facts = [(move.square, move.placed, move.score) for move in moves]
    assert len(set(facts)) == len(facts)
    assert set(facts) == naive_moves(board, rack)
    ranks = [(-m.score, board.lexicon.index(m.word), m.down) for m in moves]
    assert ranks == sorted(ranks)
    assert board.best_move(rack) == (moves[0] if moves else None)
    assert list(board.moves(rack, bingos=True)) == [move for move in moves if move.is_bingo]
    for move in chance.sample(moves, min(len(moves), 5)):
        assert board.check(move, rack=rack) == move
    if moves:
        square = chance.choice(chance.choice(moves).placed).square
        through = [move for move in moves if square in {tile.square for tile in move.placed}]
        assert list(board.moves(rack, through=square)) == through
        assert board.best_move(rack, through=square) == through[0]
    return moves


@pytest.mark.parametrize("kind", ALPHABETS)
@pytest.mark.parametrize("seed", range(6))
def test_random_games_agree_with_the_naive_generator(kind, seed):
    chance = random.Random(f"{kind} {seed}")
    alphabet, used = ALPHABETS[kind]
    sides = {"rows": chance.randint(3, 7), "columns": chance.randint(3, 7)}
    board = random_board(chance, alphabet, used, **sides, longest=6, rack_size=chance.randint(3, 6))
    for _ in range(7):
        rack = chance.choices([*used, "?"], k=chance.randint(1, board.layout.rack_size))
        if moves := check_position(board, rack, chance):
            board = board.play(chance.choice(moves))
    assert not board.is_empty


@pytest.mark.parametrize("seed", range(8))
def test_boards_strewn_with_invalid_words(seed):
    chance = random.Random(seed)
    empty = random_board(chance, "ABC", "ABC", rows=6, columns=7, longest=7, rack_size=5)
    grid = "\n".join("".join(chance.choices("ABCa.......", k=7)) for _ in range(6))
    assert check_position(read_grid(grid, empty.lexicon, layout=empty.layout), "ABC?A", chance)


@pytest.mark.parametrize("alphabet", ["AB", [*"AB", *SYLLABLES[:200]]])
def test_the_longest_words_and_racks(alphabet):
    tiles = TileSet([(tile, 20, 999) for tile in alphabet], blanks=1)
    tails = ["".join(tail) for tail in product("AB", repeat=2)]
    words = ["A" * length + tail for length in (0, 12, 13, 14, 16, 23, 24, 25) for tail in tails]
    layout = Layout(("4W " * 26 + "\n") * 2, start="M1", rack_size=15)
    lexicon = Lexicon.from_words(words, tiles=tiles)
    for row in ("." * 26, "." * 7 + "A" * 11 + "." * 8):
        board = read_grid(row + "\n" + "." * 26, lexicon, layout=layout)
        moves = check_position(board, "A" * 12 + "BB?", random.Random(1))
        assert moves[0].score > 2**40
    assert max(len(move.word) for move in moves) == 26


@pytest.fixture(scope="module")
def board():
    return Board(dawg_solver.load()).play("8D KRONA").play("E5 RECRUITS")


def test_best_move_is_the_first_of_all_through_real_games():
    chance = random.Random(5)
    for layout, tiles in (("standard", "english"), ("wwf", "wwf"), ("super", "super")):
        lexicon = dawg_solver.load().with_tiles(tiles)
        board = Board(lexicon, layout=layout)
        for _ in range(25):
            rack = lexicon.tiles.draw(7, seed=chance)
            if moves := board.moves(rack):
                assert board.best_move(rack) == moves[0]
                board = board.play(moves[chance.randrange(min(len(moves), 3))])
        assert len(board.placed) > 60


def test_an_empty_board_lists_only_moves_across():
    moves = Board(Lexicon.from_words(["at"])).moves("at")
    assert [(str(move), move.score) for move in moves] == [("8G AT", 4), ("8H AT", 4)]


def test_each_choice_of_blank_is_a_move():
    moves = Board(Lexicon.from_words(["aa"])).moves("aa?", through="G8")
    assert [(move.word, move.score) for move in moves] == [("AA", 4), ("aA", 2), ("Aa", 2)]


def test_through_a_tile_on_the_board(board):
    moves = board.moves("bei?", through="e12")
    assert moves
    assert all(move.square.startswith("12") or "RECRUITS" in move.word for move in moves)
    with pytest.raises(BoardError, match="A1 to O15"):
        board.moves("bei?", through="P1")


def test_moves_is_a_sequence(board):
    moves = board.moves("beioquv")
    everything = list(moves)
    assert moves == everything
    assert moves[-1] == everything[-1]
    assert moves[5:1:-2] == everything[5:1:-2]
    assert moves.index(everything[7]) == 7
    assert list(reversed(moves)) == everything[::-1]
    assert moves == board.moves("vuqoieb") != board.moves("beioqu")
    for move in [*board.moves("beiorst")[::9], *everything[::9], moves[-1], "12C BISQUE", None]:
        assert (move in moves) == (move in everything)
    assert repr(board.moves("")) == "<0 moves>"
    assert repr(board.moves("beioquv", through="H12")[:1]) == "[<Move 12C BISQUE 36>]"
    assert repr(moves).startswith(f"<{len(moves)} moves: 12C BISQUE 36, ")
    for index in (len(moves), -len(moves) - 1):
        with pytest.raises(IndexError):
            moves[index]
    with pytest.raises(TypeError):
        moves["0"]


def test_no_tiles_no_moves(board):
    assert not board.moves("")
    assert board.best_move("") is None
    assert not Board(Lexicon.from_words([])).moves("ab?")


def test_a_rack_past_the_layouts_size_is_refused(board):
    with pytest.raises(RackError, match="at most 7"):
        board.moves("abcdefgh")


def test_too_many_moves_are_refused_but_the_best_is_found():
    board = Board(dawg_solver.load(), layout=Layout(Layout.load().squares, rack_size=15))
    with pytest.raises(LimitError, match="4,000,000 moves"):
        board.moves("aeinrst????????")
    assert board.best_move("aeinrst????????").is_bingo


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_a_long_search_answers_signals():
    board = Board(dawg_solver.load(), layout=Layout(Layout.load().squares, rack_size=15))
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
        with pytest.raises(KeyboardInterrupt):  # left alone, it would end in a LimitError
            board.moves("?" * 15)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def test_threads_share_a_board(board):
    racks = ["aeinr??", "beioquv", "st?eiad"] * 3
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(board.moves, racks))
    for rack, moves in zip(racks, answers, strict=True):
        assert moves[::97] == board.moves(rack)[::97]


def test_everything_pickles_compactly(board):
    lexicon_size = len(pickle.dumps(board.lexicon))
    position = read_cgp("15/" * 7 + "3KRONa7" + "/15" * 7 + " AB?/C 1/2 3 gid x;", board.lexicon)
    moves = board.moves(iter("retain?"), through="H9")
    for thing in (board, position, moves):
        data = pickle.dumps(thing)
        assert pickle.loads(data) == thing
        assert len(data) < lexicon_size + 900
    custom = Layout("3W . 2L\n. . .", name="standard", bonus=7)
    for thing in (moves[0], board.layout, custom):
        assert pickle.loads(pickle.dumps(thing)) == thing
        assert len(pickle.dumps(thing)) < 200
