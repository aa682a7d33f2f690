"""Whatever the program prints as a list of words reads back as those words."""

import csv
import io
import json
import random
from pathlib import Path

import pytest
from fuzzing import SCALE

import dawg_solver
from dawg_solver import Lexicon
from dawg_solver.formats.wordlist import words_in_order

pytestmark = pytest.mark.filterwarnings("ignore::dawg_solver.errors.SkippedWordsWarning")

NOTES = [
    *("", "", "", "a fruit, sweet; ripe", '"open', 'shut"', '"quoted"', 'say "hi", then ""', "'"),
    *(
        "=1+1",
        "'=1+1",
        "-ing",
        "+44",
        "@home",
        "# new",
        "// old",
        "50",
        "25.000",
        "NaN",
        "S",
        "TEA",
    ),
    *("word", "note", "valid", "a|b", "x = ['a', 'b']", "“curly”", "é", "a -> b", "sep=;"),
]
WEIGHTS = [None, 0, 7, -3, 25.125, 0.125, 1e-9, 2.5e20, 2**40 + 1]
SPELLINGS = [str.lower, str.lower, str.title, str.upper]
FLAGS = ["--hooks", "--notes", "--alphagrams", "--rank", "--spelled"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def described(words, rng, spellings=SPELLINGS, tiles=None):
    entries = [rng.choice(spellings)(word) for word in words]
    return Lexicon.from_words(
        entries,
        tiles,
        notes={entry: rng.choice(NOTES) for entry in entries},
        weights={entry: rng.choice(WEIGHTS) for entry in entries},
        keep_spelling=True,
    )


def question(rng, words):
    """A command, and a function that makes a question for it from a word."""
    return rng.choice(
        [
            (["words"], lambda word: word + rng.choice(["", "?", "s"])),
            (["best"], lambda word: word + "e"),
            (["anagram"], lambda word: rng.choice([word, word[1:] + "?"])),
            (["bingo"], lambda word: rng.choice(words)),
            (["bingo", "--by-tile"], lambda word: rng.choice(words)[1:]),
            (["prefix"], lambda word: word[:3]),
            (["search"], lambda word: rng.choice([word[:2] + "*", "#@#", f"?[{word[1]}e]??"])),
        ]
    )


def words_of(json_lines):
    return [each["word"] for line in json_lines for each in json.loads(line)["words"]]


def read_back(text, **options):
    return words_in_order([io.BytesIO(text.encode())], letters_only=True, **options)[0]


@pytest.mark.parametrize("tiles", [None, "spanish"])
def test_every_listing_reads_back(cli, english, tiles):
    rng = random.Random(11)
    words = english.search(only="aechlrst", max_length=7)
    lexicon = described(words, rng, [*SPELLINGS, lambda word: f"{word[0]}'{word[1:]}"], tiles)
    lexicon.save("a.dawg")
    sevens = [word for word in lexicon if len(lexicon.tiles.split(word)) == 7]
    checked = 0
    for _ in range(120 * SCALE):
        command, make = question(rng, sevens)
        questions = [make(rng.choice(words)).lower() for _ in range(rng.choice([1, 4]))]
        flags = [flag for flag in FLAGS if rng.random() < 0.35]
        if "--by-tile" in command and "--alphagrams" in flags:
            flags.remove("--alphagrams")
        flags += ["--sort", rng.choice(["alpha", "probability", "weight"]), "--top", "25"]
        operand = "-" if len(questions) > 1 else questions[0]
        arguments = [command[0], operand, *command[1:], *flags, "--lexicon", "a.dawg"]
        as_json = cli(*arguments, "--json", stdin="\n".join(questions))
        expected = list(dict.fromkeys(words_of(as_json.lines) if as_json.status == 0 else ()))
        if len(expected) < 3:  # a line or two may fit several shapes
            continue
        piped = cli(*arguments, stdin="\n".join(questions)).out
        assert read_back(piped, tiles=lexicon.tiles) == expected, piped
        assert read_back(as_json.out, tiles=lexicon.tiles) == expected
        checked += 1
    assert checked > 50


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("hooks care", ["CARE"]),
        ("hooks care --json", ["CARE"]),
        ("hooks at hot zebras", ["AT", "HOT", "ZEBRAS"]),
        ("check qi xq za", ["QI", "ZA"]),
        ("check qi xq za --json", ["QI", "ZA"]),
        ("check qi --notes", ["QI"]),
        ("anagram zebra --alphagrams --top 1", ["BRAZE", "ZEBRA"]),
        ("best quiz", ["QUIZ"]),
        ("diff a.txt b.txt", ["LIME", "PEAR"]),
    ],
)
def test_the_other_lists_read_back(cli, arguments, words):
    Path("a.txt").write_text("fig\nlime\n")
    Path("b.txt").write_text("fig\npear\n")
    assert read_back(cli(*arguments.split()).out) == words


@pytest.mark.parametrize("command", ["complete", "similar", "boggle"])
def test_ranked_words_read_back(cli, english, command):
    rng = random.Random(command)
    words = english.search(only="aelrst", max_length=6)
    described(words, rng, [*SPELLINGS, lambda word: f"{word[0]}'{word[1:]}"]).save("a.dawg")
    make = {
        "complete": lambda: rng.choice(words)[:2].lower(),
        "similar": lambda: rng.choice(words).lower() + "e",
        "boggle": lambda: "/".join("".join(rng.choices("aeelrst", k=3)) for _ in range(3)),
    }[command]
    checked = 0
    for _ in range(20 * SCALE):
        questions = [make() for _ in range(rng.choice([1, 3]))]
        arguments = [command, "-" if questions[1:] else questions[0], "--lexicon", "a.dawg"]
        as_json = cli(*arguments, "--json", stdin="\n".join(questions))
        expected = list(dict.fromkeys(words_of(as_json.lines)))
        piped = cli(*arguments, stdin="\n".join(questions)).out
        assert read_back(piped) == read_back(as_json.out) == expected, piped
        checked += bool(expected)
    assert checked > 10


def test_drawn_racks_read_back(cli):
    arguments = ["draw", "--seed", "1", "--rounds", "5"]
    expected = list(dict.fromkeys(words_of(cli(*arguments, "--json").lines)))
    assert read_back(cli(*arguments).out) == expected


def test_hooks_of_long_words_read_back(cli, english):
    listing = cli("search", "b*", "--length", "8", "--hooks").out
    assert read_back(listing) == english.search("b*", length=8)


@pytest.mark.parametrize("output", ["a.txt", "a.csv", "a.csv.gz", "a.json"])
def test_columns_survive_export_and_build(cli, output):
    rng = random.Random(output)
    words = ["word", "note", "answer", "total", "tea", "eat", "ace", "at", "a", "nan", "zen", "mot"]
    odd = [
        lambda word: f'"{word}"',
        lambda word: f"#{word}",
        lambda word: f"{word}, !",
        "-{}%".format,
    ]
    options = {
        "--notes": "--keep-notes",
        "--weights": "--keep-weights",
        "--spelled": "--keep-spelling",
    }
    for _ in range(25 * SCALE):
        lexicon = described(rng.choices(words, k=rng.randint(1, 9)), rng, SPELLINGS + odd)
        lexicon.save("a.dawg")
        flags = [flag for flag in options if rng.random() < 0.6]
        if "weights" not in lexicon.columns and "--weights" in flags:
            flags.remove("--weights")
        as_json = ["--json"] * output.endswith("json")
        assert cli("export", "a.dawg", *flags, *as_json, "-o", output).status == 0
        built = cli("build", output, *map(options.get, flags), "--strict", "-o", "b.dawg")
        assert built.status == 0, built.err
        copy = dawg_solver.load("b.dawg")
        assert copy == lexicon
        for flag, column in zip(options, ("note", "weight", "spellings"), strict=True):
            if flag in flags:
                assert [*map(getattr(copy, column), copy)] == [*map(getattr(lexicon, column), copy)]


def test_csv_is_real_and_holds_no_formula(cli):
    notes = {"ant": "=1+1", "bee": 'a "b", c', "cat": "@x"}
    Lexicon.from_words(notes, notes=notes, weights={"ant": -2}).save("a.dawg")
    cli("export", "a.dawg", "--notes", "--weights", "-o", "a.csv")
    assert list(csv.reader(Path("a.csv").read_text().splitlines())) == [
        ["word", "weight", "note"],
        ["ANT", "-2", "'=1+1"],
        ["BEE", "", 'a "b", c'],
        ["CAT", "", "'@x"],
    ]


def test_export_adds_a_header_only_where_the_words_would_be_misread(cli):
    Lexicon.from_words(["act", "cat"], notes={"act": "CAT", "cat": "ACT"}).save("a.dawg")
    assert cli("export", "a.dawg").lines == ["ACT", "CAT"]
    Lexicon.from_words(["act", "dog"], notes={"act": "CAT", "dog": "GOD"}).save("a.dawg")
    assert cli("export", "a.dawg", "--notes").lines == ["word\tnote", "ACT\tCAT", "DOG\tGOD"]


def test_export_says_what_it_leaves_out(cli):
    Lexicon.from_words(["fig"], weights={"fig": 1}).save("a.dawg")
    assert "--weights" in cli("export", "a.dawg", "-o", "a.txt").err
    assert cli("export", "a.dawg", "--weights", "-o", "a.txt").err == ""
