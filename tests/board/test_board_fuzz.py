"""Damaged input gives a consistent answer or a DawgSolverError, and nothing else."""

import random
from contextlib import suppress

import pytest
from fuzzing import SCALE

from dawg_solver import DawgSolverError, Lexicon
from dawg_solver.board import Board, Layout, read_cgp, read_gcg, read_grid, review_game

CASES = 400 * SCALE
LEXICON = Lexicon.from_words(["chal", "año", "la", "al", "lloro", "os"], tiles="spanish")
BOARD = Board(LEXICON).play("8H chAL").play("I8 AÑO")
SCRAPS = [*"0123456789/[]?.-+;:#>()\"'= \n\r\tAaLlÑñ\0\ud800²ßİ\u0303\u2028", "CH", "99999999999"]


def mutate(text, chance):
    for _ in range(chance.choice([1, 1, 1, 2, 4])):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 1, 1, 1, 3, 20])
        middle = chance.choice([*chance.choices(SCRAPS, k=4), "", text[start:end] * 2])
        text = text[:start] + middle + text[end:]
    return text


def check_board(board):
    moves = board.moves("al?o"[: board.layout.rack_size])
    assert all(board.check(move) == move for move in moves[::9])
    assert read_grid(str(board), LEXICON, layout=board.layout) == board


def try_cgp(text, path):
    position = read_cgp(text, LEXICON)
    yield
    check_board(position.board)
    assert read_cgp(position.to_cgp(), LEXICON) == position


def try_grid(text, path):
    board = read_grid(text, LEXICON)
    yield
    check_board(board)


def try_layout(text, path):
    path.write_bytes(text.encode(errors="surrogatepass"))
    layout = Layout.load(path)
    yield
    check_board(Board(LEXICON, layout=layout))


def try_move(text, path):
    move = BOARD.check(text, rack="ll o r ??")
    yield
    assert move.placed in {legal.placed for legal in BOARD.moves("ll o r ??")}


def try_gcg(text, path):
    turns = review_game(read_gcg(text), LEXICON)
    yield
    for turn in turns:
        if turn.played and turn.rack and not turn.invalid_words:
            assert turn.board.score(turn.played, rack=turn.rack) == turn.score <= turn.best_score


SAMPLES = {
    try_cgp: "15/" * 7 + "7[ch]AL5/8Ñ6/8O6" + "/15" * 5 + " [LL]O?/AS 4/-10 0 bb 40; lex x;",
    try_grid: str(BOARD),
    try_layout: 'start = "B2"\nrack_size = 5\nbonus = 9\nsquares = """\n3W . 2L\n. 2W .\n"""\n',
    try_move: "10H [LL].Ro",
    try_gcg: "#player1 a A\n#player2 b B\n#note x\ny\n>a: AL?S 8H [ch]AL +4 4\n"
    ">b: ÑOO I8 .ÑO +18 18\n>b: ÑOO -- -18 0\n>a: S -S +0 4\n>b: (S) +2 2\n",
}


@pytest.mark.filterwarnings("ignore::dawg_solver.errors.MismatchWarning")  # a damaged total
@pytest.mark.parametrize("attempt", SAMPLES)
def test_fuzz_damaged_input(attempt, tmp_path):
    """Each attempt reads, yields, and then checks what it read. Only the reading may refuse."""
    chance, accepted = random.Random(attempt.__name__), []
    for _ in range(CASES):
        steps = attempt(mutate(SAMPLES[attempt], chance), tmp_path / "layout.toml")
        with suppress(DawgSolverError):
            accepted.append(next(steps))
        next(steps, None)
    assert 0 < len(accepted) < CASES
