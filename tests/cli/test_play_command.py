"""The `play` command."""

import errno
import json
import os
from pathlib import Path

import pytest
from board_commands import ESCAPE, GAME, fits, objects, screens

from dawg_solver import Lexicon
from dawg_solver.board import ExpertPlayer, Game, GreedyPlayer, play_match, read_gcg, read_grid
from dawg_solver.cli.commands import play

pytestmark = pytest.mark.usefixtures("in_scratch")

TABLE = ["--players", "human,greedy", "--seed", 2]


@pytest.fixture
def at_the_keyboard(on_terminal, monkeypatch):
    monkeypatch.setattr(play, "_is_interactive", lambda: True)
    return on_terminal


@pytest.fixture
def spanish():
    words = (a + b + c for a in ("ch", "ll", *"aeors") for b in "aeio" for c in ("", "rr", *"aens"))
    Lexicon.from_words(words, tiles="spanish").save("spanish.dawg")
    return ["--lexicon", "spanish.dawg"]


def test_saving_keeps_earlier_games(cli, tmp_path):
    path = tmp_path / "game.gcg"
    path.touch()
    errors = [cli("play", "--seed", seed, "--save", path).err for seed in (1, 2, 3)]
    assert (errors[0], "game.1.gcg" in errors[1], "game.2.gcg" in errors[2]) == ("", True, True)
    for seed, name in enumerate(["game.1.gcg", "game.2.gcg", "game.gcg"], 1):
        assert f"seed {seed}" in (tmp_path / name).read_text()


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
    assert (out.count("is not on the rack"), "passed" in out) == (3, False)


@pytest.mark.parametrize("move", ["six 8h", "8h across six", "H8 ACROSS SIX", "six at 8h across"])
def test_a_human_types_a_move_either_way_round(cli, move):
    assert "human played SIX for 20 at 8H" in cli("play", "--seed", 2, stdin=move).out


def test_a_check_takes_no_turn(cli):
    out = cli("play", "--seed", 2, stdin="check six xis xiss ?!\ncheck six 8h\ncheck\n").out
    for part in ("SIX is valid", "XISS is not valid", "8H SIX would score 20", "which word"):
        assert part in out
    assert "stopped at human 0, casual 0" in out


def test_a_match_in_pairs_gives_its_errors(cli, english, on_terminal):
    arguments = ["play", "--players", "expert,greedy", "--seed", 1, "--games", 6, "--workers", 1]
    players = [ExpertPlayer(), GreedyPlayer()]
    expert, _ = play_match(english, players, 6, seed=1, pairs=True, workers=1).standings
    spread = f"{expert.mean_spread:+.1f} ± {expert.mean_spread_error:.1f}"
    assert cli(*arguments, "--pairs").lines[0].split("\t")[4] == f"mean spread {spread}"
    told = objects(cli(*arguments, "--pairs", "--json"))[0]
    assert told == expert.to_dict() | {"games": 6, "seed": 1, "pairs": True}
    plain = cli(*arguments)
    assert ([line.count("\t") for line in plain.lines], plain.err.count("±")) == ([3, 3], 4)
    on_terminal()
    assert spread in cli(*arguments, "--pairs").out


def test_a_master_plays_the_same_game_from_a_seed(cli):
    arguments = ["play", "--players", "master,expert", "--seed", 1, "--iterations", 2, "--json"]
    end = objects(cli(*arguments))[-1]
    assert objects(cli(*arguments, "--games", 1))[0]["mean_score"] == end["scores"]["master"]


def test_a_hint_is_the_advice(cli, english):
    best = Game(english, seed=2).position.advise(top=1)[0]
    assert f"hint: {best} scores {best.score}, keeps " in cli("play", *TABLE, stdin="hint\n").out


def test_without_leave_values_a_hint_goes_by_score_and_experts_are_refused(cli, spanish):
    out = cli("play", *TABLE, *spanish, stdin="hint\n").out
    assert ("hint: 8" in out, "equity" in out, "leaves --train" in out) == (True, False, True)
    result = cli("play", "--players", "human,expert", "--save", "game.gcg", *spanish)
    assert (result.status, "leaves --train" in result.err) == (2, True)
    assert not Path("game.gcg").exists()


def test_looking_about_and_undoing_leave_the_game_as_it_was(cli):
    cli("play", *TABLE, "--save", "plain.gcg", stdin="8F SIX\npass\n")
    typed = "undo\nshuffle\nunseen\nboard\nhint\nswap xt\nundo\n8F SIX\nswap o\nundo\npass\n"
    out = cli("play", *TABLE, "--save", "game.gcg", stdin=typed).out
    assert Path("game.gcg").read_text() == Path("plain.gcg").read_text()
    for part in ("no turn to undo", "93 unseen, 86 in the bag: AAAAAAAAA BB", "taken back: human"):
        assert part in out
    dealt, shuffled = [line[6:] for line in out.splitlines() if line.startswith("rack: ")][:2]
    assert (sorted(shuffled), shuffled != dealt) == (sorted(dealt), True)


def test_a_saved_game_goes_on_with_its_players_its_bag_and_its_file(cli):
    cli("play", *TABLE, "--save", "whole.gcg", stdin="8F SIX\nswap o\npass\n")
    cli("play", *TABLE, "--save", "game.gcg", stdin="8F SIX\n")
    result = cli("play", "--resume", "game.gcg", stdin="undo\nswap o\npass\n")
    assert (result.err, result.lines[0]) == ("", "human v greedy, seed 2, resumed after turn 2")
    assert read_gcg(Path("game.gcg")) == read_gcg(Path("whole.gcg"))
    assert sorted(os.listdir()) == ["game.gcg", "whole.gcg"]


def test_another_programs_record_is_changed_only_on_request(cli):
    Path("club.gcg").write_text(f"#lexicon CSW21\n{GAME}")
    result = cli("play", "--resume", "club.gcg", stdin="pass\n")
    assert ("ann passed" in result.out.lower().replace(" lee", ""), result.status) == (True, 0)
    assert (result.err.count("CSW21"), "not being saved" in result.err) == (1, True)
    assert len(read_gcg(Path("club.gcg")).events) == 2
    cli("play", "--resume", "club.gcg", "--players", "greedy,greedy", "--save", "club.gcg")
    assert GAME.splitlines()[-1] in Path("club.gcg").read_text()
    assert read_gcg(Path("club.gcg")).is_over


def test_an_endless_line_ends_the_game_with_its_record_whole(cli):
    result = cli("play", *TABLE, "--save", "game.gcg", stdin="8F SIX\n" + "x" * 100_000)
    assert (result.status, result.err.count("over the limit")) == (2, 1)
    assert len(read_gcg(Path("game.gcg")).events) == 2


def test_a_failed_backup_starts_no_game_and_leaves_no_file(cli, monkeypatch):
    def fill_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("game.gcg").write_text(GAME)
    monkeypatch.setattr(os, "fsync", fill_disk)
    result = cli("play", "--save", "game.gcg")
    assert (result.status, result.out, "No space" in result.err) == (2, "", True)
    assert (os.listdir(), Path("game.gcg").read_text()) == (["game.gcg"], GAME)


@pytest.mark.parametrize("on_screen", [False, True])
def test_names_and_replies_stay_text(cli, request, on_screen):
    Path("club.gcg").write_text(GAME.replace("Ann Lee", f"[red]{ESCAPE}"), encoding="utf-8")
    if on_screen:
        request.getfixturevalue("at_the_keyboard")()
    typed = f"{ESCAPE}\n8H {ESCAPE}\nswap {ESCAPE}\npass\nundo\n"
    result = cli("play", "--resume", "club.gcg", "--save", f"{ESCAPE}.gcg", stdin=typed)
    assert (result.status, "[red]" in result.out) == (0, True)
    assert not any(part in result.out + result.err for part in ("\x1b]", "\x07", "\x9b", "\u202e"))


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--layout super --tiles super",
        "--lexicon spanish.dawg",
        "--players greedy,human,human,casual",
    ],
)
def test_every_screen_fits_80_by_24(cli, at_the_keyboard, spanish, options):
    at_the_keyboard()
    typed = "hint\nunseen\nhelp\n\nshuffle\n8a x\npass\npass\nhint\nundo\nboard\nquit\n"
    *shown, last = screens(cli("play", *TABLE, *options.split(), stdin=typed).out)
    assert len(shown) > 10
    assert all(fits(lines) and "".join(lines).count("your move") <= 1 for lines in shown)
    assert last[-1].startswith("stopped at")


def test_the_last_screen_has_the_result(cli, at_the_keyboard):
    at_the_keyboard()
    last = screens(cli("play", "--players", "human,human", "--seed", 2, stdin="pass\n" * 6).out)[-1]
    assert fits(last, rows=23)
    assert any("final score: human1 -14" in line for line in last)


def test_unusual_tiles_for_a_layout_are_pointed_out_once(cli):
    options = ["--players", "greedy,greedy", "--layout", "wwf", "--games", 3, "--workers", 1]
    Path("FRA20.txt").write_text("été\nté\n")
    assert cli("play", *options, "--lexicon", "FRA20.txt").err.count("usually played") == 1
