"""The `moves`, `play` and `review` commands."""

import json
import sys

import pytest

from dawg_solver import Lexicon
from dawg_solver.board import read_gcg, read_grid
from dawg_solver.cli.views import terminal

ROWS = "15/" * 7 + "3KRONA7" + "/15" * 7
CGP = f"{ROWS} CEIRSTU/ 0/28 0"
GRID = "\n".join(["." * 15] * 7 + ["...KRONA......."] + ["." * 15] * 7)
RECORD = """#player1 ann Ann
#player2 [red]bo Bo
>ann: AEKNOQR 8D KRONA +28 28
>[red]bo: CEIRSTU E7 C.U +11 11
>ann: - +0 28
"""


@pytest.fixture
def on_terminal(monkeypatch, capsys):
    """Call it to make standard output pass for a terminal."""

    def pretend():
        terminal.console.cache_clear()
        monkeypatch.setenv("TERM", "xterm-256color")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)

    yield pretend
    terminal.console.cache_clear()


def test_moves_takes_text_files_and_standard_input(cli, tmp_path):
    expected = cli("moves", CGP)
    assert (expected.status, expected.lines[0]) == (0, "E5\tRECRUITS\t90")
    for text in (CGP, f"# a/b\n{CGP}\n", GRID):
        (tmp_path / "board").write_text(text, encoding="utf-16")
        assert cli("moves", tmp_path / "board", "recuits").out == expected.out
        assert cli("moves", "-", "recuits", stdin=text).out == expected.out
    for top in (1, 3):
        assert cli("moves", CGP, "--top", top).lines == expected.lines[:top]


def test_moves_filters(cli):
    bingos = cli("moves", CGP, "--bingos", "--through", "e12").lines
    assert "E5\tRECRUITS\t90" in bingos
    assert all(int(line.split("\t")[2]) > 50 for line in bingos)
    assert cli("moves", CGP, "--through", "A1").status == 1


def test_moves_answers_a_stream_of_racks(cli):
    result = cli("moves", ROWS, "-", "--top", 1, stdin="ceirstu\n1\n")
    assert (result.status, result.lines) == (2, ["CEIRSTU\tE5\tRECRUITS\t90"])
    result = cli("moves", ROWS, "-", "--top", 1, "--json", stdin="ceirst?\n\n1\n")
    found, empty, bad = map(json.loads, result.lines)
    assert sum(tile["blank"] for tile in found["moves"][0]["placed"]) == 1
    assert (found["moves"][0]["bingo"], empty["moves"], "error" in bad) == (True, [], True)


def test_moves_on_a_terminal(cli, on_terminal):
    on_terminal()
    out = cli("moves", CGP).out
    assert "\x1b[" in out
    assert all(part in out for part in ("(C)", "3W", "RECRUITS", "the best 20 of"))


def test_a_position_is_scored_with_the_tiles_that_it_names(cli):
    def best(opcode, *options):
        return cli("moves", f"{ROWS} I/ 0/0 0 {opcode}", "--through", "D9", *options)

    assert best("ld English;").lines == best("ld english_super;").lines == ["D8\tKI\t6"]
    assert best("ld French;").lines == ["D8\tKI\t11"]
    assert best("ld french;", "--tiles", "english").lines == ["D8\tKI\t6"]
    assert (best("ld norsk;").status, "--tiles" in best("ld norsk;").err) == (2, True)
    assert best("ld norsk;", "--tiles", "french").lines == ["D8\tKI\t11"]


@pytest.mark.parametrize(
    ("tiles", "layout"), [("spanish", "super"), ("turkish", "wwf"), ("wwf", "wwf")]
)
def test_a_saved_game_is_reviewed_with_its_own_tiles(cli, tmp_path, tiles, layout):
    words = (a + b + c for a in "aeilnr" for b in "aeilnr" for c in ("", "a", "i", "ll"))
    (tmp_path / "words.txt").write_text("\n".join(words))
    game, lexicon = tmp_path / "game.gcg", ["--lexicon", tmp_path / "words.txt", "--json"]
    table = ["--players", "greedy,greedy", "--seed", 1, "--tiles", tiles, "--layout", layout]
    *played, _ = map(json.loads, cli("play", *table, "--save", game, *lexicon).lines)
    reviewed = list(map(json.loads, cli("review", game, *lexicon).lines))
    assert any(turn["score"] for turn in played)
    assert [(t["score"], t["best_score"], t["invalid_words"]) for t in reviewed] == [
        (turn["score"], turn["score"], []) for turn in played
    ]


def test_saving_keeps_earlier_games(cli, tmp_path):
    path = tmp_path / "game.gcg"
    path.touch()
    errors = [cli("play", "--seed", seed, "--save", path).err for seed in (1, 2, 3)]
    assert (errors[0], "game.1.gcg" in errors[1], "game.2.gcg" in errors[2]) == ("", True, True)
    for seed, name in enumerate(["game.1.gcg", "game.2.gcg", "game.gcg"], 1):
        assert f"seed {seed}" in (tmp_path / name).read_text()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["moves", ROWS], "no rack"),
        (["moves", "boards/missing.txt", "a"], "No such file"),
        (["moves", "15/15 A/ 0/0 0"], "2 rows"),
        (["moves", CGP, "--through", "Z9"], "not a square"),
        (["moves", CGP, "--layout", "round"], "no layout"),
        (["moves", "-", "-"], "not both"),
        (["play", "--players", "greedy"], "two to four"),
        (["play", "--players", "greedy,clever"], "two to four"),
        (["play", "--delay", "nan"], "seconds"),
        (["play", "--games", "2"], "computers only"),
        (["play", "--players", "greedy,greedy,greedy", "--save", "x"], "two players"),
        (["play", "--save", "no/such/folder.gcg"], "No such folder"),
        (["play", "--save", ""], "name of a file"),
        (["review", "-"], "not a GCG record"),
    ],
)
def test_bad_input(cli, arguments, reason):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert reason in result.err


def test_computers_play_the_same_game_from_a_seed(cli, english):
    arguments = ["play", "--players", "greedy,casual,casual", "--seed", 1, "--tries", 9]
    result = cli(*arguments)
    assert result.out == cli(*arguments).out
    assert result.lines[2].startswith("greedy played ")
    assert not read_grid("\n".join(result.lines[3:19]), english).is_empty
    *turns, end = map(json.loads, cli(*arguments, "--json").lines)
    assert result.lines[-1] == f"{end['winners'][0]} wins"
    assert len(turns) == result.out.count("in the bag")
    assert {turn["tries"] is None for turn in turns if turn["player"] == "casual2"} == {False}


def test_casual_says_that_it_gave_up(cli, tmp_path):
    Lexicon.from_words(["zzzz"]).save(tmp_path / "words.dawg")
    options = ["--lexicon", tmp_path / "words.dawg", "--tries", 4]
    out = cli("play", "--players", "casual,greedy", "--seed", 1, *options).out
    assert all(part in out for part in ("casual gave up and swapped", "(4 tries)", "six turns"))


def test_many_games_add_up(cli):
    arguments = ["play", "--players", "greedy,casual", "--tries", 3, "--json"]
    ends = [json.loads(cli(*arguments, "--seed", seed).lines[-1]) for seed in (5, 6)]
    greedy, casual = map(json.loads, cli(*arguments, "--seed", 5, "--games", 2).lines)
    assert (greedy["wins"], casual["wins"], greedy["ties"]) == (2, 0, 0)
    assert casual["mean_score"] == sum(end["scores"]["casual"] for end in ends) / 2


def test_a_human_is_asked_again_and_loses_nothing_by_leaving(cli, tmp_path):
    typed = b"help\nhint\n\n\xff\n1A SIX\n8h zz\nswap\n-zz\n8f six\npass\n"
    result = cli("play", "--seed", 2, "--save", tmp_path / "game.gcg", stdin=typed)
    for part in ("; equity ", "not a move", "start square", "which tiles", "played SIX for 20"):
        assert part in result.out
    assert (result.status, result.lines[-1][:19]) == (0, "stopped at human 20")
    events = read_gcg(tmp_path / "game.gcg").events
    assert [event.kind for event in events] == ["play", "play", "pass", "play"]
    assert cli("review", tmp_path / "game.gcg").status == 0


def test_a_human_swaps_and_quits(cli):
    out = cli("play", "--seed", 2, "--players", "human,human", stdin="swap t t\nquit\npass\n").out
    assert "human1 swapped 2 tiles" in out
    assert "passed" not in out


def test_a_move_typed_backwards_is_not_a_command(cli):
    out = cli("play", "--seed", 2, stdin="QUIT 8H\nPASS 8H\nEXIT 8H\n").out
    assert (out.count("is not a move"), "passed" in out) == (3, False)


def test_a_piped_record_is_decoded_as_a_file_is(cli):
    record = "#character-encoding ISO-8859-2\n>Łoś: - +0 0".encode("iso-8859-2")
    assert json.loads(cli("review", "-", "--json", stdin=record).out)["player"] == "Łoś"


def test_review_counts_only_the_turns_that_it_could_judge(cli):
    out = cli("review", "-", stdin=">a: VVWWCCB - +0 0\n>a: - +0 0").out
    assert "no word in the lexicon fits" in out
    assert "on 0 of 1 turns with a known rack" in out


def test_review(cli, on_terminal):
    _, second, third = map(json.loads, cli("review", "-", "--json", stdin=RECORD).lines)
    assert (second["played"], second["score"], second["recorded_score"]) == ("E7 CRU", 5, 11)
    assert (second["best_score"], second["points_left"]) == (90, 85)
    assert "RECRUITS" in second["missed_bingos"]
    assert (third["rack"], third["played"], third["best_score"]) == (None, None, None)
    on_terminal()
    out = cli("review", "-", stdin=RECORD).out
    for part in ("[red]bo (CEIRSTU)", "recorded 11, recomputed 5", "missed bingos: E5 RECRUITS 90"):
        assert part in out


def test_review_names_the_broken_line(cli):
    result = cli("review", "-", stdin=RECORD + ">ann: AT 1A AT +4 32\n")
    assert (result.status, result.out) == (2, "")
    assert "line 6: the move is not connected" in result.err
