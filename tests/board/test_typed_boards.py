"""Boards and moves as people type them."""

import pytest

from dawg_solver import Lexicon
from dawg_solver.board import Board, Position, posed, read_grid, read_position
from dawg_solver.errors import BoardError, MoveError

LEXICON = Lexicon.from_words(["krona", "cruise", "down", "across", "at"])
BOARD = Board(LEXICON).play("8D KRONa").play("E7 CRUISE")
ROWS = str(BOARD).split("\n")
SHORT = [row.rstrip(".") for row in ROWS]


@pytest.mark.parametrize(
    "text",
    [
        "8D KRONa, E7 CRUISE",
        "8d KRONa;e7 c.uise;",
        "8D KRONa E7 C(R)UISE",
        "1. 8D KRONa 2. E7 CRUISE",
        "KRONa 8D 26 pts CRUISE E7 16 pts",
        "1 8D KRONa +26 26\n2 -QV +0 0\n3 swap Q V\n4 exch 7\n5 E7 CRUISE +16 42",
        "8D KRONa 26 / swap QV / pass / E7 CRUISE +16",
        "# club night\r\n1. KRONa 8d (26)\r\n2. 7e down cruise for 16\r\n",
        "8D\tKRONa\t26\nE7\tCRUISE\t16\n",
        "\n".join(SHORT),
        "\n".join(SHORT).rstrip(),
        "\n" + "\n".join(row or "." for row in SHORT) + "\n\n",
        "\n".join(row.rstrip(".") + ".." for row in ROWS),
        "\n".join(f"{n:2} {' '.join(row)}" for n, row in enumerate(SHORT, 1)),
        "\n".join(short or row for short, row in zip(SHORT, ROWS, strict=True)),
    ],
)
def test_lists_of_moves_and_short_rows(text):
    assert read_grid(text, LEXICON) == read_position(text, LEXICON).board == BOARD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8D KRONA, 1A AT", "move 2, '1A AT': the move is not connected"),
        ("8D KRONA, CRUISE", "move 2, 'CRUISE': .* is not a move"),
        ("8D KRON?", "in lower case"),
        ("8D KRON(A)", "move 1, .* in lower case"),
        ("8D KRONA, E7 CRUIS(E)", "move 2, .* in lower case"),
        ("\n".join(ROWS).replace("a", "?"), "line 8: .* in lower case"),
        ("\n".join(ROWS).replace("a", "(A)"), "line 8: .* in lower case"),
        (Position(BOARD).to_cgp().replace("a", "?"), "in lower case"),
        ("\n".join(SHORT).strip(), "no tile on H8"),
        ("\n".join(SHORT).replace(".", " "), "rows"),
        ("\n".join(ROWS).replace(".C", "C"), "line 7: the row has 14 squares"),
    ],
)
def test_a_board_in_doubt_is_refused(text, cause):
    with pytest.raises(BoardError, match=cause):
        read_position(text, LEXICON)


def test_a_listed_word_need_not_be_valid():
    assert read_grid("8H ZZ", LEXICON).faults() == [
        "the lexicon lacks these words on the board: ZZ"
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("8h down", "8H DOWN"),
        ("down h8", "H8 DOWN"),
        ("8h across down", "8H DOWN"),
        ("8h down across", "H8 ACROSS"),
        ("across 8h down", "H8 ACROSS"),
        ("krona down 8h", "H8 KRONA"),
        ("at 8h", "8H AT"),
        ("at at 8h", "8H AT"),
    ],
)
def test_a_direction_is_told_from_the_word(typed, meant):
    assert str(Board(LEXICON).check(typed)) == meant


def test_two_words_are_no_move():
    with pytest.raises(MoveError, match="not a move"):
        Board(LEXICON).check("play 8h krona")


def test_every_form_gives_a_position():
    record = ">a: AKNOR?T 8D KRONa +26 26\n>b: CEIRSTU E7 C.UISE +16 16\n"
    position = read_position(record, LEXICON, turn=2)
    assert position == read_position(position.to_cgp(), LEXICON)
    assert (position.racks[0], read_position(record, LEXICON).board) == ("CEIRSTU", BOARD)
    assert read_position("empty", LEXICON).board.is_empty
    with pytest.raises(BoardError, match="needs the record"):
        read_position("8D KRONA", LEXICON, turn=1)


@pytest.mark.parametrize("scores", ["120/-5", "120 -5", "120, -5", "120--5", (120, -5)])
def test_a_position_is_given_a_rack_and_scores(scores):
    position = Position(BOARD, racks=("AB", "CD"))
    assert posed(position, rack="ba", scores=scores).racks == ("AB", "CD")
    assert posed(position, rack="e", scores=scores) == Position(
        BOARD, racks=("E", ""), scores=(120, -5)
    )


def test_the_commands_take_a_list_of_moves(cli):
    assert cli("moves", "8D KRONA", "ceirstu", "--top", 1).lines == ["E5\tRECRUITS\t90"]
    assert "No such file" in cli("moves", "b2 final.txt", "at").err
    assert "nor a list of moves" in cli("moves", "ann played 8D KRONA", "at").err
