"""Reading and reviewing game records."""

import pytest

from dawg_solver import Lexicon, TileSet
from dawg_solver.board import Layout, read_gcg, review_game, summarize_players
from dawg_solver.errors import GameRecordError

LEXICON = Lexicon.from_words(
    ["retains", "nastier", "rain", "quiz", "oration", "at", "zit", "quizzer", "rains"]
)
HEADING = "#player1 zoé Zoé One\n#player2 bo\n"
RECORD = f"""{HEADING}#lexicon club
>zoé: AEINRST 8g RAIN +8 8
#note a note
that runs on
> and quotes
>bo: AINOORT - +0 0
>zoé: EQSTUVZ I6 QU.Z +24 32 with a remark
>zoé: EQSTUVZ (challenge) +5 37
>bo: AINOORT 9I ZOO +14 14
>bo: AINOORT -- -14 0
>zoé: -3 +0 37
>bo: AINOORT -OO +0 0
>zoé: 9I ZiT +11 48
>zoé: (time) -10 38
>zoé: (AINT) +8 46
>bo: AINT (AINT) +-4 -4
"""


def test_every_kind_of_event():
    record = read_gcg(RECORD)
    assert (record.players, record.pragmas) == ({"zoé": "Zoé One", "bo": "bo"}, {"lexicon": "club"})
    assert [(event.kind, event.tiles, event.score) for event in record.events] == [
        ("play", "RAIN", 8),
        ("pass", "", 0),
        ("play", "QU.Z", 24),
        ("challenge", "", 5),
        ("play", "ZOO", 14),
        ("withdrawal", "", -14),
        ("exchange", "3", 0),
        ("exchange", "OO", 0),
        ("play", "ZiT", 11),
        ("time", "", -10),
        ("out", "AINT", 8),
        ("left", "AINT", -4),
    ]


def test_a_review():
    rain, passed, quiz, zoo, unknown, _, zit = review_game(read_gcg(RECORD), LEXICON)
    assert (rain.score, rain.best_score, rain.points_left) == (8, 66, 58)
    assert (rain.missed_bingos, rain.unplayable_bingos) == (("NASTIER", "RETAINS"), ())
    assert (passed.played, passed.missed_bingos) == (None, ())
    assert passed.unplayable_bingos == ("ORATION",)
    assert (str(quiz.played), quiz.score, quiz.recorded_score) == ("I6 QUIZ", 33, 24)
    assert (zoo.withdrawn, zoo.invalid_words) == (True, ("ZOO", "NO"))
    assert zoo.points_left == zoo.best_score
    assert (unknown.rack, unknown.best_score, unknown.points_left) == (None, None, None)
    assert (str(zit.played), zit.line) == ("9I ZiT", 15)


def test_no_bingo_is_missed_when_one_is_played():
    (turn,) = review_game(read_gcg(">a: AEINRS? 8h REtAINS +64 64"), LEXICON)
    assert (turn.missed_bingos, len(turn.bingos)) == ((), 2)


def test_lower_case_is_a_blank_if_the_rack_allows():
    for rack, word in (("AT??", "at"), ("AT", "AT")):
        (turn,) = review_game(read_gcg(f">a: {rack} 8h at +0 0"), LEXICON)
        assert turn.played.word == word


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_in_any_encoding(tmp_path, encoding, newline):
    path = tmp_path / "game.gcg"
    path.write_bytes(RECORD.replace("\n", newline).encode(encoding))
    assert read_gcg(path) == read_gcg(RECORD)


def test_a_declared_encoding(tmp_path):
    path = tmp_path / "game.gcg"
    path.write_bytes("#character-encoding ISO-8859-2\n#player1 Łoś".encode("iso-8859-2"))
    assert list(read_gcg(path).players) == ["Łoś"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("zoé: AT 8H AT +4 4", "not GCG"),
        ("#note x\nzoé: AT 8H AT +4 4", "not GCG"),
        (">zoé: AT 8H AT", "expected an event"),
        (">zoé AT 8H AT +4 4", "expected an event"),
        (">zoé: AT 88 AT +4 4", "not a rack and a move"),
        (">cy: AT 8H AT +4 4", "not one of the players"),
        ("#player1 bo", "is this one game"),
        ("#game-type wordsmog", "not supported"),
        (">zoé: AT 8O AT +4 4", "off the board"),
        (">zoé: AB 8H AT +4 4", "T is not on the rack"),
        (">zoé: AŁ - +0 0", "AŁ.*tiles="),
        (">zoé: AT -Q +0 0", "not on the rack"),
        (">zoé: ABCDEFGH - +0 0", "at most 7"),
        (">zoé: A??? - +0 0", "3 blanks"),
        (">zoé: AT -- -4 -4", "must follow a play"),
        (">zoé: AT 8H AT +4 4\n>bo: AT -- -4 -4", "must follow a play by bo"),
        (">zoé: AT 8H AT +4 4\n>bo: AT 1A AT +4 4", "not connected"),
        pytest.param("\n".join([">bo: - +0 0"] * 1001), "at most 1,000", id="endless"),
    ],
)
def test_a_broken_record_is_refused_with_its_line(lines, reason):
    number = 3 + lines.count("\n")
    with pytest.raises(GameRecordError, match=f"^line {number}: .*{reason}") as caught:
        review_game(read_gcg(HEADING + lines), LEXICON)
    assert caught.value.line == number


def test_an_empty_file_is_no_record():
    with pytest.raises(GameRecordError, match="not a GCG record"):
        read_gcg("\n")


def test_a_simulated_review_counts_an_endgame_that_is_thrown_away():
    tiles = TileSet([("A", 2, 1), ("T", 2, 1), ("S", 1, 1), ("Z", 1, 2)], blanks=0)
    lexicon = Lexicon.from_words(["at", "ats", "zat"], tiles=tiles)
    layout = Layout("\n".join([". . . . ."] * 5), rack_size=3, bonus=0)
    record = read_gcg(">a: AST - +0 0\n")
    (turn,) = review_game(record, lexicon, layout=layout, simulate=True)
    assert (turn.basis, turn.advised.win_chance, turn.win_chance) == ("endgame", 1, 0)
    assert summarize_players([turn])[0].win_chance_lost == 1
