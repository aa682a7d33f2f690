"""`search`, `hooks`, `phrases`, and the options that arrange a list of words."""

import json
import subprocess
import sys

import pytest

WORDS = "are ear era care race acre scare cared cares area zax qi at eat tea"


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    (tmp_path / "words.txt").write_text("\n".join(WORDS.split()))
    monkeypatch.setenv("DAWG_SOLVER_LEXICON", str(tmp_path / "words.txt"))
    return lambda line, **options: cli(*line.split(), **options)


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("search ?a?", ["EAR", "EAT", "ZAX"]),
        ("search ?a? --rack zq?", ["ZAX"]),
        ("search --contains aa", ["AREA"]),
        ("search --only aet --length 3", ["EAT", "TEA"]),
        ("search --without e --min-length 3", ["ZAX"]),
        ("search * --skip 1 --top 2", ["ARE", "AREA"]),
        ("search * --sort length --top 4", ["CARED", "CARES", "SCARE", "ACRE"]),
        ("search * --sort score --top 2", ["ZAX", "QI"]),
        ("search ??? --sort probability", ["ARE", "EAR", "ERA", "EAT", "TEA", "ZAX"]),
        ("search ??? --alphagrams --skip 1 --top 1", ["AET\tEAT TEA"]),
        ("search --length 4 --alphagrams", ["AAER\tAREA", "ACER\tACRE CARE RACE"]),
        ("search ?are --hooks", ["S\tCARE\tDS"]),
        ("anagram rea --hooks", ["C\tARE\tA", "\tEAR\t", "\tERA\t"]),
        ("anagram tea --hooks --alphagrams", ["AET\t\tEAT\t\t\tTEA\t"]),
        ("anagram ac??? --sort score --skip 2", ["SCARE"]),
        ("anagram ae? --alphagrams --sort score", ["AER\tARE EAR ERA", "AET\tEAT TEA"]),
        ("bingo car 4 --top 1 --hooks", ["\tACRE\t"]),
        ("prefix car --sort length", ["CARED", "CARES", "CARE"]),
        ("words tea --sort alpha", ["AT\t2", "EAT\t3", "TEA\t3"]),
        ("words tea --alphagrams", ["AET\tEAT TEA\t3", "AT\tAT\t2"]),
        ("words ta --hooks", ["E\tAT\t\t2"]),
        ("hooks care at", ["S\tCARE\tDS", "E\tAT\t"]),
        ("phrases a tat, e!", ["EAT AT", "TEA AT"]),
        ("phrases atate --skip 1 --top 5", ["TEA AT"]),
        ("phrases atate --exclude eat,are --include at", ["TEA AT"]),
    ],
)
def test_piped_output(run, line, lines):
    result = run(line)
    assert (result.status, result.lines, result.err) == (0, lines, "")


@pytest.mark.parametrize(
    "line",
    [
        "search x*",
        "search * --skip 99",
        "search * --top 0",
        "hooks zax",
        "phrases atate --max-words 1",
        "phrases atate --min-length 3",
    ],
)
def test_nothing_found(run, line):
    assert run(line).status == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("search", "a pattern or a filter"),
        ("search --sort score", "a pattern or a filter"),
        ("search a[b", "character 2"),
        ("search --length 3 --min-length 2", "either"),
        ("search * --sort luck", "probability"),
        ("search * --top -1", "whole number"),
        ("hooks c4re", "'4'"),
        ("phrases r2d2", "'2'"),
        ("phrases tea --include zax", "no Z left"),
    ],
)
def test_bad_input(run, line, cause):
    result = run(line)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_bag_blanks_change_the_order(cli):
    line = "search --length 7 --alphagrams --sort probability --top 300".split()  # noqa: SIM905
    assert cli(*line).lines != cli(*line, "--bag-blanks", 0).lines


def test_json(run):
    result = run("search c??e --rack a? --hooks --alphagrams --sort probability --json")
    record = {"word": "CARE", "score": 5, "blanks": ["R"], "alphagram": "ACER"}
    record |= {"combinations": 3816, "front": ["S"], "back": ["D", "S"]}
    assert json.loads(result.out) == {"pattern": "c??e", "words": [record]}
    hooks = {"word": "CAR", "valid": False, "front": [], "back": ["E"]}
    assert json.loads(run("hooks car --json").out) == hooks
    assert json.loads(run("phrases qi --json").out) == {"words": ["QI"]}


def test_blanks_are_listed_in_the_order_played(run):
    words = json.loads(run("search ???a --rack ??e --json").out)["words"]
    assert words == [{"word": "AREA", "score": 2, "blanks": ["A", "R"]}]


def test_a_tab_in_a_pattern_adds_no_field(run):
    assert run("search -", stdin="z\t*\n").lines == ["z *\tZAX"]


def test_a_full_rack_is_scored_with_the_board(run):
    result = run(f"search z?x --rack {'a' * 254}? --json")
    assert json.loads(result.out)["words"] == [{"word": "ZAX", "score": 19, "blanks": []}]


@pytest.mark.parametrize(
    ("command", "line"), [("search", "at\tAT"), ("hooks", "E\tAT\t"), ("phrases", "at\tAT")]
)
def test_standard_input_goes_on_after_a_bad_line(run, command, line):
    result = run(f"{command} -", stdin="4\n\nat\n")
    assert (result.status, result.lines) == (2, [line])
    assert "line 1" in result.err
    records = map(json.loads, run(f"{command} - --json", stdin="4\nat\n").lines)
    assert ["error" in record for record in records] == [True, False]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("search ?are --hooks", "4 tiles (1) s-CARE-ds"),
        ("search * --sort score --top 2", "ZAX 19 QI 11"),
        ("search ??? --alphagrams --skip 1", "2 AET EAT TEA 3 AXZ ZAX"),
        ("search ???a --rack ?re", "4 tiles (1) aREA"),
        ("search a* --rack ?re --min-length 4", "4 tiles (2) AcRE AREa"),
        ("search *a --rack ??e --length 4", "4 tiles (1) arEA"),
        ("search -", "z* 3 tiles (1) ZAX x* no words"),
        ("words ta --skip 1", "T₁ A₁ no words"),
        ("hooks car at", "CAR-e (not a word) e-AT"),
        ("phrases xyz", "no phrases"),
    ],
)
def test_on_a_terminal(run, monkeypatch, line, shown):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "dumb")
    assert run(line, stdin="z*\nx*\n").out.split() == shown.split()


def test_endless_phrases_end_when_the_pipe_closes():
    command = [sys.executable, "-Pm", "dawg_solver", "phrases", "to be or not to be, that is it"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().strip()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
