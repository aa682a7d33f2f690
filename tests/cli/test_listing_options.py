"""The options of every list of words, the two parsers, the terminal's layout, and completion."""

import json
import random
import re
import shutil
import subprocess
import sys

import pytest
from rich.cells import cell_len

from dawg_solver.cli import terminal
from dawg_solver.cli.commands import COMMANDS, check, lookup, phrases, search, suggestions
from dawg_solver.cli.parser import Parser
from dawg_solver.cli.plain_parser import NotPlain, PlainParser
from dawg_solver.cli.views.progress import ProgressBar

LIST = "tea\t9\nEat\t5\neta\t1\nbat\t7\ntab\t7\nat\t8\nteas\t2\nit's\t6\n"


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text(LIST.replace("it's\t6\n", ""))
    (tmp_path / "spelled.txt").write_text(LIST)
    (tmp_path / "old.txt").write_text("tea\nat\ntab\n")
    (tmp_path / "noted.txt").write_text("tea\ta hot drink made from dried leaves\neat\tto dine\n")
    monkeypatch.setenv("DAWG_SOLVER_LEXICON", "words.txt")
    return lambda line, **options: cli(*line.split(), **options)


@pytest.fixture
def screen(run, monkeypatch):
    """Run a command as on a terminal of 30 columns, and give its lines."""
    monkeypatch.setenv("TERM", "dumb")
    monkeypatch.setenv("COLUMNS", "30")

    def show(line):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        return run(line).lines

    return show


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("search ??? --sort weight --top 3", ["TEA", "BAT", "TAB"]),
        ("prefix t --min-weight 7", ["TAB", "TEA"]),
        ("prefix t --length 4", ["TEAS"]),
        ("words teas --length 2", ["AT\t2"]),
        ("best teas --in old.txt", ["TEA\t3"]),
        ("search --not-in old.txt --hooks --top 2", ["\tBAT\t", "\tEAT\t"]),
        ("search at --in old.txt --hooks", ["BE\tAT\t"]),
        ("anagram [bs]at", ["BAT", "TAB"]),
        ("words t[ae][ab]", ["BAT\t5", "TAB\t5", "EAT\t3", "ETA\t3", "TEA\t3", "AT\t2"]),
        ("bingo at 3 --by-tile", ["B\tBAT TAB", "E\tEAT ETA TEA"]),
        ("search ??? --sort probability --rank --skip 2 --top 2", ["TEA\t3", "BAT\t4"]),
        ("words tea --alphagrams --rank", ["AET\tEAT ETA TEA\t3\t1", "AT\tAT\t2\t2"]),
        ("search --vowels 1 --length 3", ["BAT", "TAB"]),
        ("search t* --vowels 2-3", ["TEA", "TEAS"]),
        ("search --clue tea:yyy", ["EAT"]),
        ("anagram ??t --spelled --lexicon spelled.txt --skip 1 --top 3", ["Eat", "eta", "it's"]),
        ("prefix e --notes --lexicon noted.txt", ["EAT\tto dine"]),
        ("check eat --notes --lexicon noted.txt", ["EAT\tvalid\tto dine"]),
        ("check at,tea, bat", ["AT\tvalid", "TEA\tvalid", "BAT\tvalid"]),
        ("check at,tea bat --count", ["3"]),
        ("words tea --count", ["4"]),
        ("search * --alphagrams --count", ["4"]),
        ("prefix t --count --skip 1 --top 5", ["2"]),
        ("phrases atate --count", ["3"]),
        ("phrases atate --min-weight 6", ["TEA AT"]),
        ("phrases atate --in old.txt", ["TEA AT"]),
        ("phrases atsit --spelled --lexicon spelled.txt", ["it's at"]),
        ("complete t --not-in old.txt", ["teas\t2"]),
        ("similar tat --in old.txt --spelled --top 2", ["at\t1", "tab\t1"]),
        ("boggle te/ab --sort score --max-length 3 --top 1", ["BAT\t1"]),
        ("search i* --spelled --lexicon spelled.txt --in spelled.txt", ["it's"]),
    ],
)
def test_piped_output(run, line, lines):
    result = run(line)
    assert (result.status, result.lines, result.err) == (0, lines, "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("search * --min-weight nan", "expected a number"),
        ("search * --min-weight 1 --lexicon old.txt", "no weights"),
        ("search --vowels 3-2", "smaller number first"),
        ("search --vowels some", "such as 2 or 2-4"),
        ("search --clue crane", "no colours"),
        ("prefix a --length 3 --max-length 4", "either --length"),
        ("prefix a --in absent.txt", "absent.txt"),
        ("bingo tea 3 --by-tile", "adds no tile"),
        ("anagram a[z-b]", "class '[z-b]'"),
    ],
)
def test_bad_input(run, line, cause):
    result = run(line)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_another_list_is_spelled_as_the_lexicon_is(run, tmp_path):
    (tmp_path / "new.txt").write_text("café\nchal\n", encoding="utf-8")
    (tmp_path / "older.txt").write_text("café\n", encoding="utf-8")
    assert run("build new.txt --tiles spanish -o new.dawg").status == 0
    assert run("search --lexicon new.dawg --not-in older.txt").lines == ["CHAL"]
    result = run("search --lexicon new.txt --tiles spanish --not-in offensive")
    assert (result.lines, result.err) == (["CAFE", "CHAL"], "")


@pytest.mark.parametrize("line", ["prefix t", "boggle te/ab"])
def test_an_order_that_cannot_be_had_is_owned_up_to(run, line):
    assert "no weights" in run(f"{line} --sort weight --lexicon old.txt").err


def test_a_space_may_follow_the_comma_between_clues(cli):
    assert cli("search", "--clue", "tea:yyy, bat:bgg", "--contains", "e").lines == ["EAT"]


def test_counts_of_a_stream_and_of_nothing(run):
    assert run("anagram - --count", stdin="tea\nqq\n").lines == ["TEA\t3", "QQ\t0"]
    result = run("prefix x --count --json")
    assert (result.status, json.loads(result.out)) == (1, {"prefix": "X", "count": 0})


def test_check_counts_the_valid_words_and_still_fails_on_others(run):
    result = run("check - --count --json", stdin="at\n\nqq,tea\n")
    assert (result.status, result.lines) == (1, ['{"count": 2}'])
    assert run("check - --json", stdin="at\n\n").status == 0


def test_json_gets_a_key_for_each_addition(run):
    line = "bingo i[st] 3 --by-tile --rank --spelled --sort weight --lexicon spelled.txt --json"
    word = {"word": "ITS", "score": 2, "blanks": ["S"], "added": "ST"}
    word |= {"rank": 1, "weight": 6, "spelling": "it's"}
    assert json.loads(run(line).out) == {"rack": "I[ST]", "words": [word]}


def test_a_streamed_line_of_several_words_gets_one_json_line(run):
    result = run("check - --json", stdin="at, qq\n")
    words = [{"word": "AT", "valid": True}, {"word": "QQ", "valid": False}]
    assert json.loads(result.out) == {"word": "AT,QQ", "valid": False, "words": words}
    assert result.status == 1


def test_only_a_terminal_gets_guesses(run, screen, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert screen("check tez teas") == ["TEZ  invalid  did you mean TEA?", "TEAS  valid"]
    assert screen("check zzzzzz") == ["ZZZZZZ  invalid"]


def test_a_rack_makes_no_word_only_if_it_makes_none(screen):
    assert screen("words qq")[1:] == ["QQ makes no word"]
    assert screen("words tea --length 9")[1:] == screen("anagram teaq")[1:] == ["no words"]


@pytest.mark.parametrize(
    "line",
    [
        *[f"{name} tea" for name in ("words", "best", "anagram", "bingo", "prefix", "check")],
        *[f"{name} tea" for name in ("search", "hooks", "phrases", "complete", "similar")],
        *["judge tea", "boggle te/as", "draw", "info", "export", "quiz old.txt"],
        "cards add old.txt --cardbox box",
        *[f"{name} board.cgp" for name in ("moves", "advise")],
        *["review game.gcg", "play --players greedy,greedy --seed 1"],
        "words tea --lexicon common --not-in words.txt",
        "diff common words.txt",
    ],
)
def test_a_word_list_as_the_lexicon_feeds_a_progress_bar(run, line, monkeypatch, tmp_path):
    (tmp_path / "board.cgp").write_text("/".join(["15"] * 15) + " AEIRSTT/ 0/0 0\n")
    (tmp_path / "game.gcg").write_text("#player1 a A\n#player2 b B\n>a: AEIRSTT 8G TEA +6 6\n")
    fed = []
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(ProgressBar, "update", lambda bar, *_, **__: fed.append(bar._description))
    result = run(line, stdin="")
    assert result.status != 2, result.err
    assert any("words.txt" in description for description in fed)


def test_wide_hooks_are_told_apart(screen, tmp_path):
    (tmp_path / "es.txt").write_text("ama\nchama\ncama\nllama\namar\n")
    assert screen("hooks ama --lexicon es.txt --tiles spanish") == ["c,ch,ll-AMA-r"]


def test_sets_and_notes_wrap_between_words(screen):
    lines = screen("anagram retains --alphagrams --lexicon english")[2:]
    assert lines[:2] == ["1  AEINRST   ANESTRI  ANTSIER", "             NASTIER  RATINES"]
    assert screen("prefix t --notes --lexicon noted.txt")[1:] == [
        "  TEA  a hot drink made from",
        "       dried leaves",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_columns_are_those_that_padding_each_cell_gives(seed, monkeypatch):
    rng = random.Random(seed)
    monkeypatch.setenv("COLUMNS", str(room := rng.randint(10, 60)))
    monkeypatch.setattr(terminal, "_LINES_A_WRITE", 2)
    letters = rng.choice(["AB", "AЖ", "A字"])
    texts = ["".join(rng.choices(letters, k=rng.randint(1, 4))) for _ in range(rng.randint(1, 60))]
    width = max(map(cell_len, texts)) + 3
    padded = [text + " " * (width - cell_len(text)) for text in texts]
    across = max(1, (room + 1) // width)
    rows = ["  " + "".join(padded[i : i + across]).rstrip() for i in range(0, len(texts), across)]
    assert "\n".join(terminal.in_columns(texts, terminal.widths_of(texts))).split("\n") == rows


def test_a_long_piped_list_loses_nothing_between_writes(cli, english):
    assert cli("words", "?" * 8).lines == [f"{word}\t0" for word in english.words("?" * 8)]


@pytest.mark.parametrize("module", [lookup, check, search, phrases, suggestions])
def test_the_plain_parser_agrees_with_argparse_or_declines(module):
    rng, understood = random.Random(1), 0
    values = ["abc", "7", "7", "0", "-", "", "score", "2-3", "1.5", "-1", "--", "a b", "--top=3"]
    for name in [name for name, (home, _) in COMMANDS.items() if module.__name__.endswith(home)]:
        configure = getattr(module, f"configure_{name}")
        configure(parser := Parser(name, "summary"))
        flags = re.findall(r"^  (--[\w-]+)( \S)?", parser.format_help(), re.MULTILINE)
        for _ in range(150):
            parts = [[flag, *[rng.choice(values)] * bool(n)] for flag, n in rng.choices(flags, k=3)]
            parts = parts[: rng.randint(0, 3)] + [
                [v] for v in rng.sample(values, rng.randint(0, 2))
            ]
            arguments = [word for part in rng.sample(parts, len(parts)) for word in part]
            try:
                configure(plain := PlainParser())
                args = plain.parse(arguments)
            except NotPlain:
                continue
            understood += 1
            assert vars(args) == vars(parser.parse(arguments)), arguments
    assert understood > 30


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("bin", ["bingo"]),
        ("bingo abc --by", ["--by-tile"]),
        ("search --sort pro", ["probability"]),
        ("words --lexicon mo", ["moby", "modern"]),
        ("words --not-in ol", ["old.txt"]),
        ("words --tiles spa", ["spanish"]),
    ],
)
def test_bash_completes(run, typed, offered):
    script = run("completion bash").out
    function = re.search(r"-F (\S+) dawg-solver", script)[1]
    script += f"""
        COMP_WORDS=(dawg-solver {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        {function} 2>/dev/null; echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(["bash"], input=script, capture_output=True, text=True)
    assert done.stdout.split() == offered


def test_the_zsh_script_knows_every_command(run):
    script = run("completion zsh").out
    assert script.startswith("#compdef dawg-solver")
    assert [name for name in COMMANDS if not re.search(rf"^ +\W?{name}:", script, re.M)] == []
