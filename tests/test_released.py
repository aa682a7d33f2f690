"""What a release stored still opens. Never make the files in tests/data/released again."""

import json
import pickle
import runpy
import shutil
import zipfile
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import pytest

import dawg_solver
from dawg_solver import board, study
from dawg_solver.report import html_report

RELEASED = Path(__file__).parent / "data/released"
MAKE = runpy.run_path(str(RELEASED / "make.py"))


def unpack(release):
    with zipfile.ZipFile(RELEASED / f"pickles-{release}.zip") as stored:
        return {name: stored.read(name) for name in stored.namelist()}


PICKLES = {release: unpack(release) for release in ("1.0", "1.1")}
ANSWERS = {release: json.loads(files.pop("answers.json")) for release, files in PICKLES.items()}
ANSWERS["1.1"]["layout"][0] |= {"exchange_minimum": 1, "scoreless_turns": 3}  # wwf, by name
for table in ("leaves of a table", "leaves of KLV2"):
    ANSWERS["1.1"][table][1][1] = 25.5  # ?A is not listed, so it is worth ? and A together


def opened(name, release="1.0"):
    return pickle.loads(PICKLES[release][name])


def differences(now, then, path):
    """Where today's facts depart from a release's. Attributes may have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            yield from differences(now.get(key, "(gone)"), value, f"{path}.{key}")
    elif isinstance(then, list) and isinstance(now, Sequence) and len(now) == len(then):
        for at, value in enumerate(then):
            yield from differences(now[at], value, f"{path}[{at}]")
    elif now != then:
        yield f"{path} was {then!r:.200} and is {now!r:.200}"


@pytest.mark.parametrize(("release", "name"), [(r, name) for r in PICKLES for name in PICKLES[r]])
def test_a_pickle_has_the_values_and_answers_that_it_had(release, name):
    passed_on = pickle.loads(pickle.dumps(opened(name, release)))
    for value in (opened(name, release), passed_on):
        assert list(differences(MAKE["observe"](name, value), ANSWERS[release][name], name)) == []


@pytest.mark.parametrize("release", PICKLES)
def test_pickles_equal_what_is_made_today(release):
    assert opened("tiles", release) == dawg_solver.TileSet.load("spanish")
    assert opened("layout", release) == board.Layout.load("wwf")
    assert opened("layout of one's own", release) == board.Layout.load(
        RELEASED.parent / "layout-1.toml"
    )
    assert opened("board", release).best_move("se?") == opened("move", release)
    assert opened("player greedy", release) == board.GreedyPlayer()
    assert opened("record", release).events == board.read_gcg(MAKE["RECORD"]).events


@pytest.mark.parametrize("release", PICKLES)
def test_a_pickled_review_gives_the_summary_and_page_of_a_new_one(release):
    record, review = opened("record", release), opened("review", release)
    new = board.review_game(record, opened("lexicon"), top=5 if release == "1.1" else 0)
    summaries = board.summarize_players(review)
    assert summaries == board.summarize_players(new)
    assert summaries[0].points_left > 50
    assert html_report(record, review) == html_report(record, new)


@pytest.mark.parametrize("release", PICKLES)
def test_a_pickled_record_keeps_its_racks_and_its_turns(release):
    lexicon = opened("lexicon")
    assert opened("record", release).position(lexicon).racks == ("AINRSTT", "ABEEOTU")
    record = opened("record of a game", release)
    game = board.Game.resume(record, lexicon)
    assert MAKE["play_on"](game) == MAKE["play_on"](opened("game", release))


def test_a_record_of_1_0_has_no_rack_that_was_played_since():
    record = board.read_gcg("#rack1 ACT\n#rack2 AB\n>ann: ACT 8G CAT +10 10\n>bo: AB - +0 0\n")
    old = board.GameRecord.__new__(board.GameRecord)
    old.__setstate__([record.players, record.events, record.pragmas])
    assert old.position(opened("lexicon")).racks == ("", "AB")


@pytest.mark.parametrize("release", PICKLES)
def test_a_pickled_game_can_undo(release):
    game, twin = opened("game", release), opened("game", release)
    game.take_turn(None)
    game.undo()
    assert (game.turns, game.racks) == (twin.turns, twin.racks)


def test_objects_that_share_a_lexicon_in_one_pickle():
    stored = pickle.loads((RELEASED / "objects-1.0.pickle").read_bytes())
    assert stored["game"].board.lexicon is stored["lexicon"]
    assert stored["record"].events == board.read_gcg(RELEASED / "game-1.0.gcg").events
    assert stored["position"].to_cgp() == stored["game"].position.to_cgp()


def test_a_module_that_no_pickle_names_is_not_made_up():
    with pytest.raises(ModuleNotFoundError):
        import_module("dawg_solver.board.nowhere")


def test_weights_and_spellings_stored_by_1_1_answer_as_they_did():
    lexicon = dawg_solver.load(RELEASED / "ranked-1.1.dawg")
    assert [(lexicon.weight(word), lexicon.spellings(word)) for word in lexicon] == [
        (8, ("Polish", "polish")),
        (900, ("schon", "schön")),
        (500, ("school",)),
        (800, ("we'll", "well")),
        (20, ("welt",)),
    ]
    found = [*lexicon.complete("schö"), *lexicon.similar("well")]
    assert [(each.spelling, each.weight, each.distance) for each in found] == [
        ("schon", 900, 0),
        ("school", 500, 0),
        ("we'll", 800, 0),
        ("welt", 20, 1),
    ]
    assert list(dawg_solver.load(RELEASED / "words-1.1.kwg")) == list(lexicon)


def test_a_stored_tile_set():
    tiles = dawg_solver.TileSet.load(RELEASED.parent / "tiles-1.toml")
    assert (tiles.name, len(tiles.bag), tiles.score("llano")) == ("tiny", 27, 8)
    assert tiles.split("llánø") == ("LL", "A", "N", "O")


@pytest.mark.filterwarnings("error")
def test_a_cardbox_made_with_the_weights_of_1_1_notices_no_change(tmp_path):
    with study.Cardbox(shutil.copy(RELEASED / "cardbox-1.1.sqlite", tmp_path)) as box:
        answers = [card.answers for card in box.cards()]
    assert answers == [("BRAZE", "ZEBRA"), ("PORN",), ("FAVORITE",)]


@pytest.mark.filterwarnings("error")
def test_a_game_made_with_the_weights_of_1_1_is_dealt_and_played_the_same():
    english = dawg_solver.load()
    resumed = board.Game.resume(board.read_gcg(RELEASED / "game-1.1.gcg"), english)
    again = board.Game(english, seed=7)
    for player in [board.CasualPlayer(), board.GreedyPlayer()] * 3:
        again.take_turn(player.choose(again.situation))
    ending = MAKE["play_on"](resumed)
    assert ending == MAKE["play_on"](again)
    assert ending[0] == (413, 419)
