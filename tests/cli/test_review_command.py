"""The `review` command."""

import json
from pathlib import Path

import pytest
from board_commands import ESCAPE, GAME, PARTIAL, fits, objects, screens

from dawg_solver import Lexicon
from dawg_solver.board import read_gcg, review_game
from dawg_solver.report import html_report

pytestmark = pytest.mark.usefixtures("in_scratch")

RECORD = """#player1 ann Ann
#player2 [red]bo Bo
>ann: AEKNOQR 8D KRONA +28 28
>[red]bo: CEIRSTU E7 C.U +11 11
>ann: - +0 28
"""


@pytest.fixture
def folder(in_scratch):
    Path("games/old").mkdir(parents=True)
    files = {"a.gcg": GAME, "old/b.GCG": PARTIAL, "._a.gcg": "junk", "notes.txt": "junk"}
    for name, text in files.items():
        Path("games", name).write_text(text)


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


def test_a_piped_record_is_decoded_as_a_file_is(cli):
    record = "#character-encoding ISO-8859-2\n>Łoś: - +0 0".encode("iso-8859-2")
    assert json.loads(cli("review", "-", "--json", stdin=record).out)["player"] == "Łoś"


def test_review_counts_only_the_turns_that_it_could_judge(cli):
    out = cli("review", "-", stdin=">a: VVWWCCB - +0 0\n>a: - +0 0").out
    assert "no word in the lexicon fits" in out
    assert "on 0 of 1 turn with a known rack" in out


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


def test_a_turn_leads_with_the_advice(cli):
    lines = cli("review", "-", "--player", "bo", stdin=f"{GAME}#note too quick").lines
    assert lines[0] == " 2. bo (CEIRSTU) played E7 CRUISE for 16; ann 28, bo 16"
    (turn,) = objects(
        cli("review", "-", "--player", "bo", "--json", stdin=f"{GAME}#note too quick")
    )
    assert lines[1] == f"    advised: E5 RECRUITS for 90; {turn['equity_lost']:.1f} equity lost"
    assert (turn["advised"], turn["notes"]) == ("E5 RECRUITS", ["too quick"])
    assert "    note: too quick" in lines


def test_a_part_of_a_rack_is_not_judged(cli):
    assert "not judged" in cli("review", "-", stdin=PARTIAL).lines[1]
    turn = objects(cli("review", "-", "--json", stdin=PARTIAL))[0]
    assert (turn["advised"], turn["equity_lost"], turn["best_score"]) == (None, None, 28)


def test_a_folder_is_summed_up_for_each_player(cli, folder):
    turns = objects(cli("review", "games", "--json"))
    assert [turn["file"] for turn in turns] == ["games/a.gcg"] * 2 + ["games/old/b.GCG"] * 2
    ann, bo = objects(cli("review", "games", "--summary", "--json"))
    assert (ann["turns"], ann["judged_turns"], bo["missed_bingos"]) == (2, 1, 2)
    assert bo["equity_lost"] == pytest.approx(2 * turns[1]["equity_lost"])
    assert cli("review", "games", "--summary").lines == cli("review", "games").lines[-4:]


def test_a_player_goes_by_nickname_or_full_name(cli, folder):
    turns = objects(cli("review", "games", "--player", "ann lee", "--json"))
    assert [turn["player"] for turn in turns] == ["ann", "ann"]
    result = cli("review", "games", "--player", "cy")
    assert (result.status, result.out, "the players are ann, bo" in result.err) == (1, "", True)


def test_one_broken_file_does_not_stop_the_rest(cli, folder):
    Path("games/0.gcg").write_text(f"{GAME}>ann: AT 1A AT +4 32\n")
    Path("games/1.gcg").write_bytes(bytes(range(256)))
    Path("games/2.gcg").write_text(f"#tile-distribution klingon\n{GAME}")
    Path("none").mkdir()
    result = cli("review", "missing.gcg", "none", "games", "--json")
    assert (result.status, len(result.lines)) == (2, 4)
    blamed = [line.split(": ")[1] for line in result.err.splitlines()[:-1]]
    assert blamed == ["missing.gcg", "none", "games/0.gcg", "games/1.gcg", "games/2.gcg"]


@pytest.mark.parametrize("option", ["--lexicon", "--leaves", "--layout", "--tiles"])
def test_a_bad_option_is_refused_once_and_no_game_is_blamed(cli, folder, option):
    result = cli("review", "games", option, "nonesuch")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert "games/" not in result.err


def test_a_warning_is_given_once(cli):
    Path("a.gcg").write_text(f"#lexicon CSW21\n{GAME}")
    assert cli("review", "a.gcg", "a.gcg").err.count("CSW21") == 1


def test_without_leave_values_a_review_goes_by_score_and_says_so(cli):
    Lexicon.from_words(["chao", "ao"], tiles="spanish").save("words.dawg")
    Path("a.gcg").write_text(">a: A[CH]OEEEE 8G AO +4 4")
    result = cli("review", "a.gcg", "a.gcg", "--lexicon", "words.dawg", "--json")
    assert (result.status, result.err.count("leaves --train")) == (0, 1)
    turn = objects(result)[0]
    assert (turn["basis"], turn["equity_lost"], turn["points_left"]) == ("score", 10, 10)
    assert "a: 10.0 points lost" in cli("review", "a.gcg", "--lexicon", "words.dawg").out


def test_missed_bingos_are_a_word_list(cli, folder):
    words = cli("review", "games", "--player", "bo", "--missed").lines
    assert words == objects(cli("review", "games/a.gcg", "--json"))[1]["missed_bingos"]
    assert objects(cli("review", "games", "--missed", "--json")) == [{"word": w} for w in words]
    result = cli("review", "games", "--player", "ann", "--missed")
    assert (result.status, result.out, result.err) == (1, "", "")


def test_a_simulated_review(cli):
    result = cli("review", "-", "--player", "bo", "--simulate", "--seconds", 0, stdin=GAME)
    assert "win chance and" in result.lines[1]


def test_a_page_does_not_repeat_a_warning(cli):
    result = cli("review", "-", "--html", "a.html", stdin=f"#lexicon CSW21\n{GAME}")
    assert result.err.count("CSW21") == 1


def test_a_page_has_both_players(cli, english):
    Path("a.gcg").write_text(GAME)
    result = cli("review", "a.gcg", "--html", "a.html", "--player", "bo")
    assert result.out == cli("review", "a.gcg", "--player", "bo").out
    record = read_gcg(GAME)
    page = html_report(record, review_game(record, english), player="bo")
    assert Path("a.html").read_text("utf-8") == page
    assert cli("review", "a.gcg", "--html", "b.html", "--player", "cy").status == 1
    assert cli("review", "-", "--html", "b.html", stdin="#player1 a").status == 2
    assert not Path("b.html").exists()


def test_a_records_text_stays_text_and_within_the_terminal(cli, on_terminal):
    name = f"{ESCAPE}.gcg"
    Path(name).write_text(f"{GAME}#note {ESCAPE * 20}".replace("ann", ESCAPE), encoding="utf-8")
    piped = cli("review", name, name).out + cli("review", name, "--json").out
    on_terminal()
    shown = cli("review", name, name).out
    assert not any(part in piped + shown for part in ("\x1b]", "\x07", "\x9b", "\u202e"))
    assert fits(screens(shown)[0], rows=100)


def test_missed_bingos_become_cards(cli):
    missed = cli("review", "-", "--player", "bo", "--missed", stdin=GAME)
    assert cli("cards", "add", "-", "--cardbox", "cards.sqlite", stdin=missed.out).status == 0
    listed = cli("cards", "list", "--cardbox", "cards.sqlite").lines
    assert {line.split("\t")[0] for line in listed} == {"".join(sorted(w)) for w in missed.lines}


def test_a_review_ends_with_the_result(cli):
    record = f"{GAME}>bo: (time) -10 6\n>ann: (QV) +28 56\n"
    assert cli("review", "-", stdin=record).lines[-8:-5] == [
        "bo: -10 for time",
        "ann: +28 for going out against QV",
        "final score: ann 56, bo 6; ann wins",
    ]
    first, last = (turn["result"] for turn in objects(cli("review", "-", "--json", stdin=record)))
    assert (first, last["scores"], last["winners"]) == (None, {"ann": 56, "bo": 6}, ["ann"])
    assert "unfinished at ann 28, bo 16" in cli("review", "-", stdin=GAME).lines


def test_a_phony_is_counted_and_not_praised(cli):
    record = ">a: AEJQVXZ 8D JAVQEXZ +156 156\n"
    out = cli("review", "-", "--html", "a.html", stdin=record).out
    assert all(part in out for part in ("phony stood", "on 0 of 1", "1 phony played, 0 withdrawn"))
    assert "no better" not in (out + (page := Path("a.html").read_text("utf-8"))).lower()
    assert "A phony that stood" in page


def test_bingos_are_missed_after_a_withdrawn_one(cli):
    record = ">a: AEINRST 8D TSRNIEA +66 66\n>a: AEINRST -- -66 0\n"
    assert "RETAINS" in cli("review", "-", "--missed", "--html", "a.html", stdin=record).lines
    assert "RETAINS" in Path("a.html").read_text("utf-8").partition('id="missed"')[2]
    (summary,) = objects(cli("review", "-", "--summary", "--json", stdin=record))
    assert [summary[key] for key in ("bingos", "missed_bingos", "withdrawn")] == [0, 1, 1]


def test_only_the_likeliest_missed_bingos(cli, english):
    record = ">a: AEINS?? - +0 0\n"
    words = cli("review", "-", "--missed", stdin=record).lines
    few = cli("review", "-", "--missed", "--likeliest", 3, stdin=record).lines
    odds = english.tiles.combinations
    assert list(map(odds, few)) == sorted(map(odds, words), reverse=True)[:3]
    assert "add --missed" in cli("review", "-", "--likeliest", 3, stdin=record).err


def test_a_simulated_review_adds_up_the_chance_lost(cli):
    review = ["review", "-", "--simulate", "--seconds", 0.1, "--threads", 1]
    out = cli(*review, "--html", "a.html", stdin=GAME).out
    for part in ("win chance held: ", "costliest turns: 2 (bo, ", "% win chance lost; "):
        assert part in out
    assert "Win chance lost" in Path("a.html").read_text("utf-8")


def test_a_simulated_review_shows_no_estimate_as_certain(cli):
    runaway = ">ann: AEKNOQR 8D KRONA +928 928\n>bo: CEIRSTU E7 C.UISE +16 16\n"
    review = ["review", "-", "--simulate", "--seconds", 0.1, "--threads", 1, "--html", "a.html"]
    out = cli(*review, stdin=runaway).out
    assert "chance held: ~0.1%" in out
    page = Path("a.html").read_text("utf-8")
    assert "chance held: ~0.1%" in page
    assert "<td>~0.1%</td>" in page
