"""The JSON API, on a real server."""

import json
import select
import shlex
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from serving import Served

from dawg_solver import Lexicon, TileSet, load
from dawg_solver.board import read_gcg
from dawg_solver.board.rules import layout
from dawg_solver.files.toml_file import bundled_names
from dawg_solver.lexicon import BUNDLED

questions = pytest.importorskip("dawg_solver.web.questions", reason="needs the extra web")
KRONA = "15/15/15/15/15/15/15/3KRONA7/15/15/15/15/15/15/15 CEIRSTU/ 0/28 0"
LONG = {"board": KRONA, "simulate": True, "seconds": 200}
ACCENTS = "a" + "\u0301" * 80_000 + "\u0316" * 80_000  # slow to put in order
WITH_PROGRESS = {"Accept": "application/x-ndjson"}


@pytest.mark.parametrize(
    ("query", "command"),
    [
        ("words?rack=quiz%3F", "words quiz?"),
        ("words?rack=", "words ''"),
        ("words?rack=z[aeiou]t&hooks=1&notes=1&rank=1", "words z[aeiou]t --hooks --notes --rank"),
        ("words?rack=tea.&sort=weight&top=5&skip=2", "words tea. --sort weight --top 5 --skip 2"),
        ("words?rack=retains&in=common&length=4", "words retains --in common --length 4"),
        ("words?rack=retains&count=1&not_in=moby", "words retains --count --not-in moby"),
        ("best?rack=meswaag", "best meswaag"),
        ("anagram?rack=tea%3F&alphagrams=1&top=2", "anagram tea? --alphagrams --top 2"),
        ("bingo?rack=satire&by_tile=1", "bingo satire --by-tile"),
        ("bingo?rack=ingesti&through=nr", "bingo ingesti --through nr"),
        ("bingo?rack=rotane&length=8&top=3", "bingo rotane 8 --top 3"),
        ("prefix?prefix=zeb&sort=probability", "prefix zeb --sort probability"),
        ("search?pattern=..e.&rack=azm.", "search ..e. --rack azm."),
        ("search?contains=q&without=u&vowels=1-2", "search --contains q --without u --vowels 1-2"),
        ("search?clue=crane:byybg&shape=ABCDE", "search --clue crane:byybg --shape ABCDE"),
        ("draw?seed=1", "draw --seed 1"),
        ("check?word=qi&notes=true", "check qi --notes"),
        ("hooks?word=care", "hooks care"),
        ("complete?text=zeb&distance=1", "complete zeb --distance 1"),
        ("similar?word=recieve&top=3", "similar recieve --top 3"),
    ],
)  # fmt: skip
def test_a_lookup_answers_as_its_command(server, cli, query, command):
    expected = json.loads(cli(*shlex.split(command), "--json").out)
    assert server.ask(f"/api/{query}") == (200, expected)


@pytest.mark.parametrize(
    ("route", "body", "options"),
    [
        ("advise", {"board": "empty", "rack": "aoooo??", "top": 3}, "aoooo?? --top 3"),
        ("advise", {"board": "8H KRONA", "rack": "cruise", "layout": "wwf"}, "cruise --layout wwf"),
        (
            "advise",
            {"board": KRONA, "simulate": True, "iterations": 5, "seed": 1},
            "--simulate --iterations 5 --seed 1",
        ),
        (
            "advise",
            {"board": KRONA, "top": 1, "include": ["pass"], "scores": "9/5", "opponent": "q"},
            "--top 1 --include pass --scores 9/5 --opponent q",
        ),
        ("moves", {"board": KRONA, "top": 4, "through": "H9"}, "--top 4 --through H9"),
        ("moves", {"board": KRONA, "count": True}, "--count"),
    ],
)
def test_a_board_question_answers_as_its_command(server, cli, route, body, options):
    expected = json.loads(cli(route, body["board"], *options.split(), "--json").out)
    assert server.post(route, **body) == expected


def test_a_review_answers_as_its_command(server, cli):
    record = ">ann: AEINRST 8G RAIN +8 8\n>bo: IQUVVWZ I6 QU.Z +33 41\n"
    printed = [json.loads(line) for line in cli("review", "-", "--json", stdin=record).lines]
    answer = server.post("review", board=record)
    assert answer["result"] == printed[-1]["result"]
    for turn in printed:
        del turn["file"], turn["result"]
    assert answer["turns"] == printed


def test_browsing_gives_every_word_once_and_the_longest_first(server, english):
    groups = server.get("browse", rack="quiz?", min_length=3, top=1000)["groups"]
    assert [group["length"] for group in groups] == [5, 4, 3]
    found = {each["word"]: each for group in groups for each in group["words"]}
    assert sorted(found) == english.words("quiz?", min_length=3)
    assert found["QUIP"]["blank_places"] == [3]
    (group,) = server.get("browse", pattern="*", length=9, skip=2, top=1, sort="alpha")["groups"]
    nines = english.search("*", length=9)
    assert (group["count"], group["words"][0]["word"]) == (len(nines), nines[2])


def test_the_description_has_every_route_and_every_bundled_name(server):
    paths = server.ask("/openapi.json")[1]["paths"]
    assert {"/api/words", "/api/advise", "/api/game/turn"} <= set(paths)
    assert all(each["description"] for path in paths.values() for each in path.values())
    manual = Path(__file__).parents[2].joinpath("docs/web.md").read_text(encoding="utf-8")
    assert [path for path in paths if f"`{path.removeprefix('/api/')}`" not in manual] == []
    assert get_args(questions.BundledLexicon) == BUNDLED
    assert get_args(questions.BundledLayout) == layout.BUNDLED


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("words?rack=a1", None, 400, "'1'"),
        ("words", None, 422, "rack: Field required"),
        ("words?rack=a&top=-1", None, 422, "top"),
        ("words?rack=a&min_weight=nan", None, 422, "min_weight"),
        (f"words?rack={'a' * 1001}", None, 422, "at most 1000"),
        ("search?pattern=[a", None, 400, "["),
        ("search?pattern=*", None, 400, "at most 100,000"),
        ("nothing", None, 404, "Not Found"),
        ("advise", {"board": "empty"}, 400, "there is no rack"),
        ("advise", {"board": "empty", "rack": "zzz"}, 400, "3 Z (the set has 1)"),
        ("advise", LONG | {"seconds": 301}, 422, "seconds"),
        ("advise", LONG | {"threads": 10_000}, 422, "threads"),
        ("advise", {"board": "\ud800", "rack": "\ud800"}, 422, "rack"),
        ("advise", "{", 422, "JSON"),
        ("advise", "[" * 100_000, 400, "body"),
        ("advise", "x" * (2**20 + 1), 413, "at most 1,048,576 bytes"),
        ("advise", iter([b"x" * 2**19] * 2 + [b"x"]), 413, "at most 1,048,576 bytes"),
        ("move", {"board": KRONA, "play": "1A CUT"}, 400, "not connected"),
        ("position", {"board": f">a: 8D {ACCENTS} +1 1"}, 400, "not a move"),
        ("position", {"board": f">a: {ACCENTS} - +0 0"}, 400, "the rack"),
        ("report", {"board": KRONA}, 400, "not GCG"),
        ("text", b"%PDF-1.4\0\0\0\1" * 9, 400, "text"),
    ],
    ids=lambda value: str(value)[:24] if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_cause(server, path, body, status, message):
    answer = server.ask(f"/api/{path}", body)
    assert answer[0] == status
    assert message in answer[1]["error"]


def test_no_request_can_name_a_file(server, tmp_path):
    (board := tmp_path / "board.cgp").write_text(KRONA)
    (words := tmp_path / "words.txt").write_text("zebra\n")
    (rules := tmp_path / "layout.toml").write_text('squares = ". .\\n. ."')
    asked = [
        ("advise", {"board": str(board)}),
        *[("advise", {"board": KRONA, key: str(words)}) for key in ("lexicon", "leaves", "tiles")],
        ("position", {"board": "empty", "layout": str(rules)}),
        ("position", {"board": f"2/2 / 0/0 0 bdn {rules};"}),
        ("position", {"board": f"{KRONA} ld {rules};"}),
        *[(f"words?rack=zebra&{key}={words}", None) for key in ("in", "not_in", "lexicon")],
        ("../server.py", None),
    ]
    assert {server.ask(f"/api/{path}", body)[0] // 100 for path, body in asked} == {4}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:{}"}, 200),
        ({"Origin": "http://127.0.0.1:{}", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "other.test:{}"}, 403),
        ({"Host": "localhost.other.test"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_our_own_page_and_local_programs_are_answered(server, headers, status):
    headers = {name: value.format(server.port) for name, value in headers.items()}
    assert server.ask("/api/words?rack=qi", None, headers)[0] == status
    assert server.ask("/api/position", {"board": "empty"}, headers)[0] == status


def test_it_listens_on_loopback_alone():
    from dawg_solver.web.server import listen

    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_file_is_read_in_its_encoding(server):
    record = "#player1 josé José\n#player2 bo Bo\n"
    assert server.ask("/api/text", record.encode("latin-1"))[1] == {"board": record}
    assert server.ask("/api/text", KRONA.encode("utf-16"))[1] == {"board": KRONA}


def test_a_warning_goes_to_whoever_asked(server):
    for _ in range(2):
        (warning,) = server.post("position", board=f"{KRONA} lex NWL23;")["warnings"]
        assert "NWL23" in warning


def test_a_game_is_played_to_its_end_from_its_record_alone(server):
    state = server.post("game", seed=3, layout="wwf")
    status, refusal = server.ask("/api/game/turn", {"record": state["record"], "play": "8H ZZZ"})
    assert (status, "rack" in refusal["error"]) == (400, True)
    state = server.post("game/turn", record=state["record"], play=f"swap {state['racks'][0][0]}")
    while not state["is_over"]:
        state = server.post("game/turn", record=state["record"], player="expert", common=True)
    plays = [event["play"].split()[1] for event in state["events"] if event["squares"]]
    assert len(plays) > 10
    assert {word.upper() for word in plays} <= set(load("common"))
    assert read_gcg(state["record"]).is_over


@pytest.mark.parametrize("name", bundled_names("tiles"))
def test_a_game_reads_back_as_a_score_sheet_with_every_tile_set(name):
    from dawg_solver.web import boards

    tiles, chance = TileSet.load(name), Random(name)
    letters = [tile for tile in tiles.bag if tile != "?"]
    words = ["".join(chance.sample(letters, size)) for size in (2, 3, 4) for _ in range(2000)]
    setup = boards.Setup(Lexicon.from_words(words, tiles), tiles=tiles)
    state, sheet = boards.game(setup, questions.Game(seed=1)), "empty"
    for _ in range(12):
        rack = " ".join(state["racks"][state["to_move"]])
        asked = questions.GameTurn(record=state["record"], player="greedy")
        state = boards.game_turn(setup, asked, print)
        told = questions.Turn(board=sheet, rack=rack, play=state["events"][-1]["text"])
        sheet = boards.turn(setup, told)["board"]
    entered = boards.position(setup, questions.Posed(board=sheet))
    assert entered["scores"] == state["scores"]
    for text in (sheet, entered["cgp"], entered["grid"]):
        assert boards.position(setup, questions.Posed(board=text))["placed"] == state["placed"]


def running_children(server):
    """Those of the server's processes that have several threads at work, as a simulation has."""
    tasks = Path(f"/proc/{server.process.pid}/task")
    children = [pid for task in tasks.iterdir() for pid in _read(task / "children").split()]
    return [pid for pid in children if len(list(Path(f"/proc/{pid}/task").glob("*"))) > 2]


def _read(path):
    with suppress(OSError):
        return path.read_text()
    return ""


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
@pytest.mark.parametrize("headers", [{}, WITH_PROGRESS], ids=["plain", "with progress"])
def test_a_long_analysis_holds_up_nothing_and_stops_when_abandoned(server, headers):
    with closing(server.send("/api/advise", LONG | {"threads": 2}, headers)):
        wait_until(lambda: running_children(server))
        assert server.get("check", word="qi")["valid"]
        assert server.post("advise", board=KRONA, top=1)["advice"]
        assert running_children(server)
    wait_until(lambda: not running_children(server))


def test_analyses_past_the_limit_are_refused_and_the_rest_recover(server):
    with ExitStack() as asking:
        sent = (server.send("/api/advise", LONG | {"threads": 1}) for _ in range(4 + 64 + 1))
        connections = {each.sock: asking.enter_context(closing(each)) for each in sent}
        answered = select.select(connections, [], [], 60)[0]
        assert connections[answered[0]].getresponse().status == 429
    wait_until(lambda: server.ask("/api/advise", {"board": KRONA})[0] == 200)


def test_progress_comes_before_the_answer(server):
    body = {"board": KRONA, "simulate": True, "iterations": 40, "seed": 1, "top": 2}
    with closing(server.send("/api/advise", body, WITH_PROGRESS)) as connection:
        *shares, answer = map(json.loads, connection.getresponse().read().splitlines())
    assert 0 < shares[0]["progress"] < shares[-1]["progress"] == 1
    assert answer == server.post("advise", **body)
    assert server.ask("/api/advise", {"board": "empty"}, WITH_PROGRESS)[0] == 400


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
@pytest.mark.parametrize(("sign", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_analysis_outlives_the_server(sign, status):
    with Served() as server, closing(server.send("/api/advise", LONG | {"threads": 2})):
        wait_until(lambda: running_children(server))
        server.process.send_signal(sign)
        assert server.process.wait(30) == status
    # Leaving the block reads the server's output to its end, which its children hold open too.


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert (result.status, "is in use; choose another with --port" in result.err) == (2, True)


def test_a_missing_extra_is_named():
    program = "import sys, dawg_solver.cli as c; sys.modules['uvicorn'] = None; c.main(['serve'])"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stderr.endswith("needs the extra [web]: pip install fastapi uvicorn\n")
