"""The drawing of a board."""

from xml.etree import ElementTree

import pytest

from dawg_solver import Lexicon
from dawg_solver.board import Board, Layout, Position
from dawg_solver.errors import MoveError

SVG = "{http://www.w3.org/2000/svg}"


def tiles_in(picture, group="tiles"):
    """Each tile's text, with the column and row that it is drawn in."""
    texts = ElementTree.fromstring(picture).iterfind(f"{SVG}g[@class='{group}']/{SVG}text")
    return [
        (text.text, (int(text.get("x")) - 24) // 40, (int(text.get("y")) - 24) // 40)
        for text in texts
        if text.get("font-weight")
    ]


def test_tiles_lie_on_their_squares_and_a_move_is_picked_out():
    board = Board(Lexicon.from_words(["at", "cat", "to"])).play("8G cAT")
    picture = board.to_svg(move="I8 TO")
    assert tiles_in(picture) == [("c", 6, 7), ("A", 7, 7), ("T", 8, 7)]
    assert tiles_in(picture, "tiles new") == [("O", 8, 8)]
    assert picture.count("<circle") == 1
    assert board._repr_svg_() == board.to_svg()
    with pytest.raises(MoveError):
        board.to_svg(move="A1 TO")


def test_a_position_shows_its_rack_in_any_tiles():
    board = Board(Lexicon.from_words(["chorro"], tiles="spanish"))
    picture = Position(board, racks=("[CH]Ñ?", "A"))._repr_svg_()
    assert [text for text, _, row in tiles_in(picture) if row == 15] == ["CH", "Ñ", "?"]


def test_every_premium_is_named_on_any_layout():
    layout = Layout("4W . 2L\n. . 4L")
    picture = Board(Lexicon.from_words(["ab"]), layout=layout).to_svg()
    texts = [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]
    assert texts == ["A", "B", "C", "1", "2", "4W", "2L", "★", "4L"]
