"""The `advise` command."""

from pathlib import Path

import pytest
from board_commands import GAME, fits, objects, screens

from dawg_solver.board import Game, GreedyPlayer, read_cgp, read_gcg

pytestmark = pytest.mark.usefixtures("in_scratch")


@pytest.fixture(scope="module")
def endgame(english):
    """The last position of a game in which both players have three tiles or more."""
    game, positions = Game(english, seed=1), []
    while not game.is_over:
        if min(map(len, game.racks)) >= 3:
            positions.append(game.position)
        game.take_turn(GreedyPlayer().choose(game.situation))
    assert not positions[-1].bag_size
    return positions[-1]


def fields(result):
    return [line.split("\t") for line in result.lines]


def test_a_pipe_gets_move_score_leave_and_equity(cli, english):
    Path("game.gcg").write_text(GAME)
    advice = read_gcg(GAME).position(english, turn=2).advise()
    assert fields(cli("advise", "game.gcg", "--turn", 2)) == [
        [str(each), str(each.score), "".join(each.leave), f"{each.equity:.3f}"] for each in advice
    ]


def test_blanks_are_kept_and_a_pass_comes_last(cli):
    move, score, leave, _ = fields(cli("advise", "empty", "aoooo??"))[0]
    assert (move[:5], score, leave[-2:]) == ("swap ", "0", "??")
    assert [row[0] for row in fields(cli("advise", "empty", "q"))] == ["swap Q", "pass"]


def test_given_leaves_decide(cli):
    Path("leaves.csv").write_text("Q,90\n")
    best = fields(cli("advise", "empty", "qi", "--leaves", "leaves.csv", "--top", 1))
    assert best == [["swap I", "0", "Q", "90.000"]]


def test_other_tiles_never_get_english_values(cli):
    Path("words.txt").write_text("chao\n")
    options = ["--lexicon", "words.txt", "--tiles", "spanish"]
    result = cli("advise", "empty", "chao", *options)
    assert (result.status, result.out, "leaves --train" in result.err) == (2, "", True)
    Path("leaves.csv").write_text("A,90\n")
    best = fields(cli("advise", "empty", "[ch]a", *options, "--leaves", "leaves.csv"))[0]
    assert best[0] in ("swap CH", "swap [CH]")


def test_a_stream_of_racks(cli):
    result = cli("advise", "empty", "-", "--top", 1, stdin="q\n1\n")
    assert (result.status, fields(result)[0][:2]) == (2, ["Q", "swap Q"])
    found, empty, bad = objects(cli("advise", "empty", "-", "--json", stdin="q\n\n1\n"))
    assert (found["basis"], found["bag_size"], len(found["unseen"])) == ("equity", 92, 99)
    assert [each["play"] for each in found["advice"]] == ["swap Q", "pass"]
    assert (empty["advice"], "error" in bad) == ([], True)


def test_a_seeded_simulation_is_that_of_the_library(cli, english):
    Path("game.gcg").write_text(GAME)
    advice = read_gcg(GAME).position(english, turn=1).simulate(top=5, iterations=8, seed=5, plies=1)
    options = ["--simulate", "--top", 3, "--iterations", 8, "--seed", 5, "--plies", 1]
    options += ["--candidates", 5]
    rows = fields(cli("advise", "game.gcg", "--turn", 1, *options, "--threads", 2))
    assert [row[0] for row in rows] == list(map(str, advice[:3]))
    best = advice[0]
    expected = [best.win_chance, best.win_chance_error, best.mean_spread, best.mean_spread_error]
    assert list(map(float, rows[0][4:])) == pytest.approx(expected, abs=0.005)


def test_an_endgame_is_solved(cli, english, endgame):
    solved, result = endgame.solve(), cli("advise", endgame.to_cgp(), "--top", 2)
    assert (fields(result)[0][3], result.err) == (str(solved.value), "")
    hidden = endgame.to_cgp().replace(f"/{endgame.racks[1]} ", "/ ")
    assert read_cgp(hidden, english).racks[1] == ""
    (told,) = objects(cli("advise", hidden, "--top", 2, "--json"))
    assert (told["basis"], told["exact"], told["advice"][0]["equity"]) == (
        "endgame",
        True,
        solved.value,
    )
    assert (told["line"][0], told["advice"][1]["exact"]) == (told["advice"][0]["play"], True)


def test_an_endgame_says_when_time_ran_out(cli, english):
    game = Game(english, seed=4)
    while game.bag_size:
        game.take_turn(GreedyPlayer().choose(game.situation))
    result = cli("advise", game.position.to_cgp(), "--seconds", 0, "--top", 1)
    assert (result.status, len(result.lines), "not exact" in result.err) == (0, 1, True)


@pytest.mark.parametrize("options", ["", "--simulate --iterations 4"])
def test_a_terminal_gets_one_screen(cli, on_terminal, options):
    Path("game.gcg").write_text(GAME)
    on_terminal()
    (lines,) = screens(cli("advise", "game.gcg", "--turn", 2, *options.split()).out)
    assert fits(lines, rows=23)
    for part in ("3W", "leave", "E5 RECRUITS", "88 unseen, 81 in the bag; score 0 to 28", "Z ??"):
        assert part in "\n".join(lines)


def test_a_terminal_gets_the_line_of_an_endgame(cli, on_terminal, endgame):
    on_terminal()
    (lines,) = screens(cli("advise", endgame.to_cgp(), "--top", 1).out)
    assert lines[-1].startswith(f"best line: {endgame.solve().line[0]}")


def test_the_advised_training_command_cures_a_lack_of_leave_values(cli):
    Path("WORDS").write_text("eau\nrue\nte\net\nle\nla\nsa\n")
    advise = ["advise", "empty", "eaurtle", "--lexicon", "WORDS", "--tiles", "french"]
    advise += ["--layout", "super"]
    _, train, then = cli(*advise).err.splitlines()[-1].split("`")
    assert train.endswith("--tiles french --layout super -o french-leaves.toml")
    assert cli(*train.split()[1:], "--games", 2).status == 0
    assert cli(*advise, *then.split()[-2:]).status == 0


def test_advice_on_the_super_board_fits_a_screen(cli, on_terminal):
    on_terminal()
    options = ["--layout", "super", "--tiles", "super"]
    (lines,) = screens(cli("advise", "empty", "aeqrstu", *options).out)
    assert fits(lines, rows=23)
    assert all(part in "\n".join(lines) for part in ("equity", "193 unseen", "ZZ ????"))


@pytest.mark.parametrize("options", ["", "--simulate --iterations 4"])
def test_ones_own_plays_are_ranked_with_the_best(cli, options):
    advise = ["advise", "8D KRONA", "ceirstu", "--top", 1, *options.split()]
    advise += ["--include", "cruise e7", "--include", "swap uc", "--include", "E5 RECRUITS"]
    (told,) = objects(cli(*advise, "--json"))
    places = {each["play"]: each["place"] for each in told["advice"] if each.get("included")}
    assert sorted(places) == ["E5 RECRUITS", "E7 CRUISE", "swap CU"]
    assert list(places.values()) == sorted(places.values())
    if not options:
        every = [row[0] for row in fields(cli(*advise[:3], "--top", 1000))]
        assert places["swap CU"] == every.index("swap CU") + 1
        assert f"swap CU is number {places['swap CU']}" in cli(*advise).err


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--include", "E7 CRUTSI", "cannot include 'E7 CRUTSI': CRUTSI is not a valid word"),
        ("--include", "swap Q", "lacks Q"),
        ("--opponent", "K", "the unseen tiles lack K"),
        ("--scores", "120", "a score for each rack"),
        ("--candidates", "3", "add --simulate"),
    ],
)
def test_what_cannot_be_is_refused(cli, option, value, cause):
    result = cli("advise", "8D KRONA", "ceirstu", option, value)
    assert (result.status, result.out, cause in result.err) == (2, "", True)


def test_an_included_endgame_move_gets_its_value(cli, endgame):
    rows = fields(cli("advise", endgame.to_cgp(), "--top", 1, "--include", "pass"))
    assert (rows[1][0], int(rows[1][3])) == ("pass", endgame.solve(first=None).value)
    assert "too small" in cli("advise", endgame.to_cgp(), "--include", "swap E").err


def test_a_simulation_says_what_it_assumed(cli):
    simulate = ["--simulate", "--top", 1, "--iterations", 4, "--seed", 1]
    level = cli("advise", "8D KRONA", "ceirstu", *simulate)
    behind = cli("advise", "8D KRONA", "ceirstu", *simulate, "--scores", "0/300")
    assert ("level; give --scores" in level.err, behind.err) == (True, "")
    assert float(fields(behind)[0][4]) < 0.1 < 0.5 < float(fields(level)[0][4])
    recorded = ["advise", "-", "--turn", 1, *simulate]
    assert "recorded rack is not used" in cli(*recorded, stdin=GAME).err
    assert cli(*recorded, "--opponent", "ceirstu", stdin=GAME).err == ""
