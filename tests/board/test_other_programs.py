"""Records and positions are read and written as Macondo, MAGPIE and Quackle do."""

import pytest

import dawg_solver
from dawg_solver import Lexicon
from dawg_solver.board import Board, Game, GreedyPlayer, read_cgp, read_gcg
from dawg_solver.errors import GameRecordError, MismatchWarning, TileSetError

pytestmark = pytest.mark.filterwarnings("error")

EMPTY = "15/" * 14 + "15"
CATALAN = Lexicon.from_words(["quatre", "cel·la", "canya"], tiles="catalan")
CATALAN_GAME = """\
#character-encoding UTF-8
#tile-distribution catalan
#tile L·L l·l
#tile NY ny
#tile QU qu
#player1 a A
#player2 b B
>a: AENYQURST 8D QUATRE +40 40
>b: ACEIL·LO? H7 C.l·lA +4 4
#rack1 ACINYOSU
"""


def named(name, folder, tiles="english"):
    Lexicon.from_words(["krona"], tiles=tiles).save(folder / f"{name}.dawg")
    return dawg_solver.load(folder / f"{name}.dawg")


def test_who_goes_out_gains_twice_the_other_rack_in_one_line(english):
    game = Game(english, seed=1)
    while not game.is_over:
        game.take_turn(GreedyPlayer().choose(game.situation))
    *turns, last = read_gcg(game.to_gcg()).events
    left = english.tiles.join(max(game.racks))
    assert turns[-1].kind == "play"
    assert (last.kind, last.player, last.rack, last.tiles) == ("out", turns[-1].player, "", left)
    assert last.score == last.total - turns[-1].total == 2 * english.tiles.score(left)
    position = read_gcg(game.to_gcg()).position(english)
    assert abs(position.scores[0] - position.scores[1]) == abs(game.scores[0] - game.scores[1])


def test_each_loses_their_rack_if_nobody_goes_out(english):
    game = Game(english, seed=1)
    while not game.is_over:
        game.take_turn(None)
    ending = [(e.kind, e.rack == e.tiles, e.total) for e in read_gcg(game.to_gcg()).events[6:]]
    assert ending == [("left", True, -english.tiles.score(rack)) for rack in game.racks]


def test_the_ending_that_the_first_release_wrote_still_reads(english):
    record = read_gcg(">a: AKNOR 8D KRONA +28 28\n>a: (LU) +2 30\n>b: LU (LU) -2 -2")
    position = record.position(english)
    assert (record.is_over, position.racks, position.scores) == (True, ("LU", ""), (-2, 30))


def test_the_super_board_and_tiles_have_the_others_names():
    lexicon = Lexicon.from_words(["krona"], tiles="super")
    game = Game(lexicon, layout="super")
    record, cgp = read_gcg(game.to_gcg()), game.position.to_cgp()
    assert record.pragmas["board-layout"] == "SuperCrosswordGame"
    assert record.pragmas["tile-distribution"] == "english_super"
    assert read_cgp(cgp, lexicon).opcodes == {"bdn": "SuperCrosswordGame", "ld": "english_super"}
    assert len(record.position(Lexicon.from_words(["krona"])).unseen) == 200 - 7


def test_catalan_tiles_are_bare_in_a_record():
    game = Game.resume(read_gcg(CATALAN_GAME), CATALAN, seed=1)
    game.take_turn("E7 CANYA")
    lines = game.to_gcg().splitlines()
    assert ">a: ACINYOSU E7 C.NYA +14 54" in lines
    assert set(CATALAN_GAME.splitlines()[:-1]) < set(lines)
    assert "[" not in game.to_gcg()


@pytest.mark.parametrize("row", ["3QUATRE7", "3[QU]ATRE7"])
@pytest.mark.parametrize("rack", ["ACINYOSU", "ACI[NY]OSU"])
def test_catalan_tiles_are_read_bare_or_bracketed_in_a_position(row, rack):
    rows = "15/" * 7 + "{}" + "/15" * 7
    position = read_cgp(f"{rows.format(row)} {rack}/ 0/0 0", CATALAN)
    assert str(position.board.best_move(position.racks[0])) == "E5 CANYA"
    assert position.to_cgp() == f"{rows.format('3[QU]ATRE7')} ACINYOSU/ 0/0 0"


@pytest.mark.parametrize(
    ("name", "written"),
    [("CSW21", "CSW21"), ("nwl2023-defs", "NWL2023"), ("words", None), ("file2", None)],
)
def test_a_lexicon_is_recorded_if_it_is_named_for_an_edition(tmp_path, name, written):
    lexicon = named(name, tmp_path)
    game = Game(lexicon)
    assert read_gcg(game.to_gcg()).pragmas.get("lexicon") == written
    assert read_cgp(game.position.to_cgp(), lexicon).opcodes.get("lex") == written


def test_a_recorded_lexicon_implies_its_tiles(tmp_path):
    record = read_gcg("#lexicon FRA20\n>a: AKNOR 8D KRONA +48 48")
    assert record.position(named("FRA20", tmp_path, "french")).scores == (0, 48)
    with pytest.raises(TileSetError, match='tiles="french"'):
        record.position(named("FRA20", tmp_path))


def test_another_lexicon_than_the_recorded_one_gets_a_warning(tmp_path):
    text = f"{EMPTY} A/ 0/0 0 lex NWL23;"
    read_cgp(text, named("nwl2023", tmp_path))
    with pytest.warns(MismatchWarning, match="'NWL23', but 'CSW21'"):
        read_cgp(text, named("CSW21", tmp_path))


def test_a_layout_with_another_languages_tiles_gets_a_warning():
    with pytest.warns(MismatchWarning, match="usually played with the tiles 'wwf'"):
        Board(CATALAN, layout="wwf")
    read_cgp(EMPTY, CATALAN, layout="wwf", tiles=CATALAN.tiles)


@pytest.mark.parametrize("ending", ["#incomplete EEIQTUV", "#incomplete\n#rack2 EEIQTUV"])
def test_the_rack_of_an_incomplete_game_is_the_movers(english, ending):
    record = read_gcg(f"#player1 a A\n#player2 b B\n>a: AKNOR 8D KRONA +28 28\n{ending}\n#rack1 _")
    assert record.position(english).racks == ("EEIQTUV", "")
    assert "#incomplete" not in Game.resume(record, english).to_gcg()


def test_descriptions_and_notes_run_over_lines(english):
    text = (
        "#player1 a A\n#player2 b B\n#description Round 1\n\nat the club\n#title Final\n"
        ">a: AKNOR 8D KRONA +28 28\n#note so lucky\n#blessed and\nrested\n#rack2 EEIQTUV\n"
    )
    record = read_gcg(text)
    assert (record.pragmas["description"], record.pragmas["title"]) == (
        "Round 1\n\nat the club",
        "Final",
    )
    assert record.notes == {1: ("so lucky\n#blessed and\nrested",)}
    for _ in range(2):
        again = Game.resume(record, english, seed=1).to_gcg()
        record = read_gcg(again)
        assert (again.count("dawg-solver"), record.settings["name"]) == (1, "english")
        assert record.notes == {1: ("so lucky\n#blessed and\nrested",)}


@pytest.mark.parametrize(
    ("players", "reason"),
    [
        ("#player1 a A\n#player2 b B\n#player3 c C", "line 3: .* only games of two"),
        ("#player1 a A\n#player2 a B", "line 2: both players have the nickname 'a'"),
    ],
)
def test_players_that_cannot_be_told_apart_or_seated_are_refused(players, reason):
    with pytest.raises(GameRecordError, match=reason):
        read_gcg(players)
