"""Layouts, CGP and grids."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from dawg_solver import Lexicon, TileSet
from dawg_solver.board import Board, Layout, Position, read_cgp, read_grid
from dawg_solver.errors import BoardError

LEXICON = Lexicon.from_words(["krona", "at"])
ROWS = "15/" * 7 + "3KRONa7" + "/15" * 7
BOARD = Board(LEXICON).play("8D KRONa")
GRID = ["." * 15] * 7 + ["...KRONa......."] + ["." * 15] * 7


@pytest.mark.parametrize(
    ("name", "side", "start", "bonus", "premiums"),
    [
        ("standard", 15, "H8", 50, {"2L": 24, "3L": 12, "2W": 17, "3W": 8}),
        ("wwf", 15, "H8", 35, {"2L": 24, "3L": 16, "2W": 12, "3W": 8}),
        ("super", 21, "K11", 50, {"2L": 36, "3L": 20, "4L": 8, "2W": 41, "3W": 16, "4W": 4}),
    ],
)
def test_bundled_layouts(name, side, start, bonus, premiums):
    layout = Layout.load(name)
    assert (layout.rows, layout.columns, layout.start, layout.bonus) == (side, side, start, bonus)
    assert Counter(square for square in layout.squares.split() if square != ".") == premiums


def test_the_first_form_of_a_layout_file_always_opens():
    layout = Layout.load(Path(__file__).parent.parent / "data" / "layout-1.toml")
    assert (layout.name, layout.start, layout.rack_size, layout.bonus) == ("club", "B3", 5, 20)
    assert layout.squares == "2L 3L 4L . 2W 3W 4W\n2L 3L 4L . 2W 3W 4W\n. . . . . . ."
    assert (layout.premium("G2").letter, layout.premium("G2").word) == (1, 4)


def test_a_users_layout(tmp_path):
    path = tmp_path / "tiny.toml"
    path.write_text('start = "a1"\nrack_size = 2\nbonus = 9\nsquares = """\ntw 2l .\n. . .\n"""')
    layout = Layout.load(path)
    assert (layout.name, layout.premium("B1").letter, layout.columns) == ("tiny", 2, 3)
    moves = Board(LEXICON, layout=path).moves("at")
    assert [(str(move), move.score) for move in moves] == [("1A AT", 18), ("A1 AT", 15)]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("bonus = 1", "needs squares"),
        ('squares = ". .\\n."', "row 2 has 1 squares"),
        ('squares = ". .\\n. 9W"', "'9W' is not a square"),
        ('squares = "' + ". .\\n" * 27 + '"', "2 to 26 rows"),
        ('squares = ". .\\n. ."\nstart = "C1"', "A1 to B2"),
        ('squares = ". .\\n. ."\nrack_size = 16', "from 2 to 15"),
        ('squares = ". .\\n. ."\nbonus = -1', "bonus"),
        ('squares = ". .\\n. ."\nracksize = 7', "unknown key"),
        ("squares = 3", "must be text"),
    ],
)
def test_a_broken_layout(tmp_path, text, reason):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(BoardError, match=f"bad.toml.*{reason}"):
        Layout.load(tmp_path / "bad.toml")


def test_reading_cgp():
    position = read_cgp(f"\ufeff{ROWS}  ab?/ 26/-5 1 lex CSW21; gid 7 x;\r\n", LEXICON)
    assert position == Position(
        BOARD,
        racks=("AB?", ""),
        scores=(26, -5),
        scoreless_turns=1,
        opcodes={"lex": "CSW21", "gid": "7 x"},
    )
    assert position.to_cgp() == f"{ROWS} AB?/ 26/-5 1 lex CSW21; gid 7 x;"
    assert read_cgp(ROWS, LEXICON) == Position(BOARD)


def test_cgp_finds_and_records_its_layout():
    assert read_cgp("/".join(["21"] * 21), LEXICON, tiles="super").board.layout.name == "super"
    assert read_cgp(f"{ROWS} / 0/0 0 bdn CrosswordGame; bb 35;", LEXICON).board.layout.bonus == 35
    for layout in ("super", "wwf", replace(Layout.load(), bonus=0)):
        lexicon = LEXICON.with_tiles(Layout.load(layout).tiles or "english")
        position = Position(Board(lexicon, layout=layout))
        assert read_cgp(position.to_cgp(), lexicon).board == position.board
    imposter = replace(Layout.load("wwf"), name="standard", tiles="")
    text = Position(Board(LEXICON, layout=imposter)).to_cgp()
    assert read_cgp(text, LEXICON, layout=imposter).board.layout == imposter
    with pytest.raises(BoardError, match="not bundled"):
        read_cgp(text, LEXICON)


@pytest.mark.parametrize(
    ("tiles", "row", "racks", "read"),
    [
        ("spanish", "[CH]CH[ll]ñ10", "[CH]CH?/", "CHC H?"),
        (TileSet([("ね", 1, 1)]), "[?ね]ね13", "ね?/", "ね?"),
    ],
)
def test_any_tiles_survive_cgp_and_grids(tiles, row, racks, read):
    lexicon = Lexicon.from_words([], tiles=tiles)
    text = f"{row}{'/15' * 14} {racks} 0/0 0"
    position = read_cgp(text, lexicon)
    assert (position.racks[0], position.to_cgp()) == (read, text)
    assert read_grid(str(position.board), lexicon) == position.board


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "one line"),
        (f"{ROWS} A/ 0/0 0\n{ROWS} B/ 0/0 0", "one position"),
        ("15/15", "2 rows of 15"),
        (ROWS.replace("a7", "a8"), "row 8 has 16 squares"),
        (ROWS.replace("a7", "a" + "9" * 30), "more than 26"),
        ("1/" * 40, "at most 26 rows"),
        (ROWS.replace("K", "Ñ"), "row 8: the english tiles have no 'Ñ'"),
        (ROWS.replace("K", "[K"), "no ] after"),
        (f"{ROWS} ABCDEFGH/", "at most 7"),
        (f"{ROWS} A1/", "in the rack"),
        (f"{ROWS} A/ 5", "a score for each rack"),
        (f"{ROWS} A/ 0/0 x", "scoreless turns"),
        (f"{ROWS} A/ 0/0 0 bb x;", "bonus"),
        (f"{ROWS} A/ 0/0 0 var wordsmog;", "not supported"),
        pytest.param("1" * 70000, "at most 65,536", id="huge"),
    ],
)
def test_broken_cgp(text, reason):
    with pytest.raises(BoardError, match=reason):
        read_cgp(text, LEXICON)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(GRID),
        "# after one move\r\n\r\n" + "\r\n".join(map(" ".join, GRID)) + "\r\n",
        "\n".join(row.replace(".", "-") for row in GRID),
        "\n".join(row.replace("...", "…") for row in GRID),
        "   ABCDEFGHIJKLMNO\n" + "\n".join(f"{n:2}|{row}|" for n, row in enumerate(GRID, 1)),
    ],
)
def test_grids_as_people_type_them(text):
    assert read_grid(text, LEXICON) == BOARD


def sheet(mark, empty="", labels=False):
    rows = [[empty if square == "." else square for square in row] for row in GRID]
    if labels:
        rows = [["", *"ABCDEFGHIJKLMNO"], *([str(n), *row] for n, row in enumerate(rows, 1))]
    return "".join(mark.join(row) + "\r\n" for row in rows)


@pytest.mark.parametrize("mark", "\t,;")
@pytest.mark.parametrize("labels", [False, True])
@pytest.mark.parametrize("empty", ["", '""', " ", "TW"])
def test_a_board_from_a_spreadsheet(mark, labels, empty):
    assert read_grid(sheet(mark, empty, labels), LEXICON) == BOARD


def test_a_spreadsheet_may_lose_the_empty_cells_that_end_its_lines():
    trimmed = "".join(line.rstrip() + "\n" for line in sheet("\t").splitlines())
    assert read_grid(trimmed, LEXICON) == BOARD


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\n" + sheet(";"),
        f"```csv\n{sheet(',')}```",
        sheet(",").replace("\n", "\n  \n", 1),
        sheet("\t", labels=True).replace("\r", "\t\t\r"),
    ],
)
def test_what_surrounds_a_spreadsheet_is_no_part_of_the_board(text):
    assert read_grid(text, LEXICON) == BOARD


def test_a_spreadsheet_of_another_size_is_refused():
    with pytest.raises(BoardError, match="14 rows"):
        read_grid(sheet(",").partition("\n")[2], LEXICON)
    with pytest.raises(BoardError, match="line 8: the row has 14 squares"):
        read_grid(sheet(",").replace(",K", "K"), LEXICON)


def test_a_grid_without_capitals_has_no_blanks():
    assert read_grid("\n".join(GRID).lower(), LEXICON) == Board(LEXICON).play("8D KRONA")


def test_a_grid_of_blanks_alone_reads_back():
    board = Board(LEXICON).play("8H [?A][?T]")
    assert read_grid(str(board), LEXICON) == board


def test_broken_grids():
    with pytest.raises(BoardError, match="no board here"):
        read_grid("# to do\n", LEXICON)
    with pytest.raises(BoardError, match="14 rows"):
        read_grid("\n".join(GRID[1:]), LEXICON)
    with pytest.raises(BoardError, match="line 10: the row has 14 squares"):
        read_grid("\n\n" + "\n".join(GRID).replace("a.", "a"), LEXICON)
    with pytest.raises(BoardError, match=r"line 8: .* no '\$'"):
        read_grid("\n".join(GRID).replace("a", "$"), LEXICON)


def test_positions_compare_by_the_opcodes_that_the_board_does_not_tell():
    lexicon = LEXICON.with_tiles("super")
    position = Position(Board(lexicon, layout="super"))
    again = read_cgp(position.to_cgp(), lexicon)
    assert (again, hash(again)) == (position, hash(position))
    assert read_cgp(position.to_cgp() + " gid 7;", lexicon) != position
