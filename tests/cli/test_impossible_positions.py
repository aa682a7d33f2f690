"""What cannot be gets no advice, and what looks like a slip is named."""

import pytest
from board_commands import GAME

from dawg_solver.board import Board, Position, read_gcg
from dawg_solver.errors import BoardError, MismatchWarning


def cgp(row, top="15"):
    return f"{top}/" + "15/" * 6 + row + "/15" * 7


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["empty", "ZZZQQKK"], "2 K (the set has 1), 2 Q (the set has 1), 3 Z (the set has 1)"),
        ([cgp("3Krona7"), "ceirstu"], "4 blanks (the set has 2); on a board, lower case"),
        ([cgp("3KRONA7"), "kite", "--simulate"], "2 K (the set has 1)"),
        ([cgp("3KRONA7") + " AZ/BZ 0/0 0"], "2 Z (the set has 1)"),
    ],
)
def test_more_copies_than_the_set_has_are_refused(cli, arguments, named):
    result = cli("advise", *arguments)
    assert (result.status, result.out) == (2, "")
    assert named in result.err


def test_the_library_refuses_them_too(english):
    position = Position(Board(english), racks=("ZZ", ""))
    for ask in (position.advise, position.simulate):
        with pytest.raises(BoardError, match="2 Z"):
            ask()


@pytest.mark.parametrize(("rack", "status"), [("AEINRSZ", 0), ("AEINRZZ", 2)])
def test_a_records_other_rack_is_named_and_left_out_if_it_cannot_be(cli, rack, status):
    game = f"#player1 a A\n#player2 b B\n>a: AKNORST 8D KRONA +28 28\n#rack2 {rack}\n"
    result = cli("advise", "-", stdin=game + "#rack1 DEEKSTU\n")
    assert (result.status, result.out) == (status, cli("advise", "-", stdin=game).out)
    assert "2 K (the set has 1)" in result.err


def test_one_impossible_rack_does_not_end_a_stream(cli):
    result = cli("advise", "empty", "-", "--top", 1, stdin="zz\nretains\n")
    assert (result.status, len(result.lines), "2 Z" in result.err) == (2, 1, True)


@pytest.mark.parametrize("command", ["moves", "advise"])
@pytest.mark.parametrize(
    ("board", "named"),
    [
        (cgp("3KRONA7"), None),
        (cgp("3KRNOA7"), "lacks these words on the board: KRNOA"),
        (cgp("3KRONA7", top="AT12Q"), "not joined to the others: A at A1, T at B1, Q at O1"),
        (cgp("KRONA10"), "the start square, H8, is empty"),
    ],
)
def test_slips_on_a_board_are_named(cli, command, board, named):
    result = cli(command, board, "ceirstu")
    assert (result.status, result.err.count("\n")) == (0, bool(named))
    assert (named or "") in result.err


def test_moves_are_listed_on_a_board_with_too_many_blanks(cli):
    result = cli("moves", cgp("3Krona7"), "s")
    assert (result.status, "4 blanks" in result.err) == (0, True)


@pytest.mark.parametrize("command", [["review", "-"], ["advise", "-", "at"]])
def test_slips_in_a_record_are_named_once(cli, command):
    slipped = GAME.replace("+28 28", "+28 280") + ">ann: EQ - +0 28\n>ann: EQ - +0 28\n"
    faults = [line for line in cli(*command, stdin=slipped).err.splitlines() if ": line " in line]
    assert [line.split(": ", 2)[2] for line in faults] == [
        "line 3: ann's total is 280, but 0 +28 makes 28",
        "line 6: ann moves twice in a row; is a turn missing?",
    ]
    with pytest.warns(MismatchWarning, match="280|twice"):
        read_gcg(slipped)


@pytest.mark.parametrize("points", ["-16", "+0"])
def test_a_withdrawal_adds_up_however_it_is_scored(points):
    assert read_gcg(f"{GAME}>bo: CEIRSTU -- {points} 0\n").faults() == []


def test_a_review_names_its_lexicon_and_skips_an_impossible_turn(cli):
    result = cli("review", "-", "--json", "--lexicon", "common", stdin=">a: ZZZQQKK - +0 0")
    assert '"advised": null' in result.out
    assert "line 1 gets no advice" in result.err
    assert "judged by the lexicon common" in result.err
