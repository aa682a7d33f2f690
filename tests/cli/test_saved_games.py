"""A saved game keeps every turn, and goes on with what it was played with."""

import shutil
from pathlib import Path

import pytest
from board_commands import objects

from dawg_solver import Lexicon
from dawg_solver.board import Game, read_gcg
from dawg_solver.cli.views.human import Humans
from dawg_solver.errors import MismatchWarning

pytestmark = pytest.mark.usefixtures("in_scratch")

START = ["play", "--seed", 2, "--players", "human,human", "--save"]  # the first rack is IORSTTX


def kinds(path):
    return [event.kind for event in read_gcg(Path(path)).events]


@pytest.mark.parametrize("again", [[*START, "game.gcg"], ["play", "--resume", "game.gcg"]])
def test_a_save_leaves_the_turns_of_another_run(cli, english, monkeypatch, again):
    cli(*START, "game.gcg", stdin="quit\n")
    other, act = Game(english, seed=2), Humans.act
    other.take_turn("8F SIX")

    def act_after_the_other_run(humans):
        Path("game.gcg").write_text(other.to_gcg())
        return act(humans)

    monkeypatch.setattr(Humans, "act", act_after_the_other_run)
    result = cli(*again, stdin="pass\npass\nquit\n")
    moved_to = result.lines[-1].rpartition("saved in ")[2]
    assert (kinds("game.gcg"), kinds(moved_to)) == (["play"], ["pass", "pass"])
    assert result.err.count(f"now saved in {moved_to}") == 1


def test_a_run_may_take_back_its_own_turns(cli):
    cli(*START, "game.gcg", stdin="pass\npass\nundo\nquit\n")
    assert (kinds("game.gcg"), len(list(Path().iterdir()))) == (["pass"], 1)


def test_a_bundled_lexicon_is_used_again(cli, monkeypatch):
    cli(*START, "game.gcg", "--lexicon", "common", stdin="quit\n")
    monkeypatch.setenv("DAWG_SOLVER_LEXICON", "english")
    result = cli("play", "--resume", "game.gcg", stdin="8F TRIST\n8F SIX\nquit\n")
    assert ("TRIST is not a valid word" in result.out, result.err) == (True, "")
    assert kinds("game.gcg") == ["play"]


def test_files_are_found_again_when_their_folder_has_moved(cli):
    Path("club").mkdir()
    Path("club/our  wörds.txt").write_text("tix\nsit\n")
    Path("club/board.toml").write_text('squares = """\n. . .\n. 3W .\n. . .\n"""\n')
    options = ["--lexicon", "club/our  wörds.txt", "--layout", "club/board.toml", "--tries", 7]
    cli(*START, "club/game.gcg", *options, stdin="quit\n")
    shutil.move("club", "moved")
    for lines in ("2A SIX\nquit\n", "2A TIX\nquit\n"):
        assert cli("play", "--resume", "moved/game.gcg", stdin=lines).err == ""
    record = read_gcg(Path("moved/game.gcg"))
    assert ([e.score for e in record.events], record.settings["tries"]) == ([30], "7")


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("tix\nsix\n")])
def test_a_lexicon_that_is_gone_or_changed_is_refused(cli, spoil):
    Path("club.txt").write_text("tix\nsit\n")
    cli(*START, "game.gcg", "--lexicon", "club.txt", stdin="quit\n")
    saved = Path("game.gcg").read_bytes()
    spoil(Path("club.txt"))
    result = cli("play", "--resume", "game.gcg", stdin="8F SIX\n")
    assert (result.status, "club.txt" in result.err, "--lexicon" in result.err) == (2, True, True)
    assert Path("game.gcg").read_bytes() == saved
    result = cli("play", "--resume", "game.gcg", "--lexicon", "common", stdin="8F SIX\nquit\n")
    assert ("'club'" in result.err, kinds("game.gcg")) == (True, ["play"])


def test_an_edition_is_looked_for_beside_the_record(cli):
    head = "#description Played with dawg-solver, seed 2\n#lexicon CSW21\n"
    Path("game.gcg").write_text(f"{head}#player1 human1 A\n#player2 human2 B\n")
    assert cli("play", "--resume", "game.gcg").status == 2
    Lexicon.from_words(["tix"]).save("CSW21.kwg")
    cli("play", "--resume", "game.gcg", stdin="8F TIX\nquit\n")
    assert kinds("game.gcg") == ["play"]


def test_the_library_warns_of_other_words():
    record = read_gcg(Game(Lexicon.from_words(["tix"])).to_gcg())
    with pytest.warns(MismatchWarning, match="other words"):
        Game.resume(record, Lexicon.from_words(["six"]))


def test_a_saved_game_is_reviewed_and_advised_with_its_own_words(cli):
    Path("own.txt").write_text("xirt\nat\n")
    cli(*START, "own.gcg", "--lexicon", "own.txt", stdin="8h xirt\n")
    cli(*START, "usual.gcg", stdin="8h six\n")
    result = cli("review", "own.gcg", "usual.gcg", "--json")
    assert [turn["invalid_words"] for turn in objects(result)] == [[], []]
    assert "own.txt, of 2 words; english" in result.err
    assert "XIRT" in cli("advise", "own.gcg", "--turn", 1, "--top", 1).out
    Path("own.txt").unlink()
    result = cli("review", "own.gcg", "usual.gcg", "--json")
    assert (result.status, len(result.lines), "cannot be found" in result.err) == (2, 1, True)
    (turn,) = objects(cli("review", "own.gcg", "--lexicon", "english", "--json"))
    assert turn["invalid_words"] == ["XIRT"]
