"""`build --exact`, the commands that take a key set, and `find` and `split`."""

import json
from pathlib import Path

import pytest

from dawg_solver import KeySet

pytestmark = pytest.mark.usefixtures("in_scratch")

ODD = [
    "#1 Dad",
    "'=A1",
    "+44 20",
    "007",
    "C",
    "C#",
    "Smith, Jo",
    'a "b"',
    "iPhone 15",
    "word",
    "学校",
]
SIGNED = ["Notepad++", "Notepad", "100%", "Yahoo!", "<b>", "YWI=", "sep=1", "```py"]
C_SHARP = '{"prefix": "C#", "words": [{"word": "C#", "weight": 7.0}]}'
KOREAN = "".join(f"{chr(0xAC00 + 7 * n)}나 {n + 1}\n" for n in range(400)) + "사람 950\n사랑 900\n"


def write(name, text):
    Path(name).write_bytes(text.encode())


@pytest.mark.parametrize(
    ("name", "text", "options", "keys"),
    [
        ("a.txt", "\n".join(ODD), "", dict.fromkeys(ODD)),
        ("a.txt", "\ufeff# list\r\n Mi 8 \r\n\r\nMi 9", "", {"Mi 8": None, "Mi 9": None}),
        ("a.txt", "Pixel 8 30\nC# 2.5\n", "--keep-weights", {"Pixel 8": 30, "C#": 2.5}),
        ("a.txt", "   30 Pixel 8\n    2 C#\n", "--keep-weights", {"Pixel 8": 30, "C#": 2}),
        ("a.txt", "Pixel 8,30\n#go,2\n", "--keep-weights", {"Pixel 8": 30, "#go": 2}),
        ("a.txt", "学校 30 n\nAT&T 2 nz\n", "--keep-weights", {"学校": 30, "AT&T": 2}),
        ("a.txt", "Pixel 8\nC#\n", "--weight-by-line", {"Pixel 8": 2, "C#": 1}),
        ("a.txt", "C#\tlanguage\nF 16\tjet\n", "", {"C#": None, "F 16": None}),
        ("a.csv", 'name,count\n"Jo, 2",5\n3M,4\n', "--keep-weights", {"Jo, 2": 5, "3M": 4}),
        ("a.csv", "Stock list,\n,\nname,count\n3M,4\n", "--keep-weights", {"3M": 4}),
        ("a.csv", "name\n3M\n0071\n", "", {"3M": None, "0071": None}),
        ("a.csv", "sku;name\n0071;cup\nA-2;pot\n", "--column sku", {"0071": None, "A-2": None}),
        ("a.txt", "\n".join(SIGNED), "", dict.fromkeys(SIGNED)),
        ("a.json", json.dumps(SIGNED), "", dict.fromkeys(SIGNED)),
        ("a.tsv", "\t5\n".join([*SIGNED, ""]), "--keep-weights", dict.fromkeys(SIGNED, 5)),
        ("a.csv", "sep=;\nname;count\nsep=1;4\n", "--keep-weights", {"sep=1": 4}),
        ("a.csv", "name\nHome | Shop\nA|B\n", "", {"Home | Shop": None, "A|B": None}),
        ("a.txt", '["x"]\ny\n', "--format plain", {'["x"]': None, "y": None}),
        ("a.json", '["C#", "42", "a b"]', "", {"C#": None, "42": None, "a b": None}),
        ("a.json", '{"C#": 3, "R2": 9}', "--keep-weights", {"C#": 3, "R2": 9}),
        ("a.txt", "学校\nabc\nAb\n", "--max-length 2 --skip-capitalized", {"学校": None}),
    ],
)  # fmt: skip
def test_build_exact(cli, name, text, options, keys):
    write(name, text)
    assert cli("build", name, "--exact", "-o", "a.dawg", *options.split()).status == 0
    built = KeySet.load("a.dawg")
    assert {key: built.weight(key) for key in built} == keys


@pytest.fixture
def shop():
    weights = {"C#": 7, "iPhone 15": 9, "C": 1}
    KeySet(ODD, weights=weights, notes={"C#": "sharp"}).save("shop.dawg")


@pytest.mark.parametrize(
    ("arguments", "status", "lines"),
    [
        (["check", "Smith, Jo", "c#"], 1, ["Smith, Jo\tvalid", "c#\tinvalid"]),
        (["prefix", "C", "--notes", "--sort", "weight"], 0, ["C#\tsharp", "C\t"]),
        (["prefix", "", "--not-in", "english", "--count"], 0, ["10"]),
        (["prefix", "C#", "--json"], 0, [C_SHARP]),
        (["prefix", "C", "--hooks"], 2, []),
        (["complete", "C", "--min-weight", "2"], 0, ["C#\t7"]),
        (["complete", "iPhn", "--distance", "1"], 0, ["iPhone 15\t9"]),
        (["similar", "学生", "--distance", "1"], 0, ["学校\t1"]),
        (["split", "iPhone 15C#  x学校"], 0, ["iPhone 15 C# x 学校"]),
        (["split", "xyz"], 1, ["xyz"]),
        (["words", "abc"], 2, []),
    ],
)  # fmt: skip
def test_commands_take_a_key_set(cli, shop, arguments, status, lines):
    result = cli(*arguments, "--lexicon", "shop.dawg")
    assert (result.status, result.lines) == (status, lines)


def test_info(cli, shop):
    facts = json.loads(cli("info", "shop.dawg", "--json").out)
    assert (facts["words"], facts["longest"], facts["exact"]) == (len(ODD), 9, True)


@pytest.mark.parametrize("columns", [[], ["--weights", "--notes"]])
@pytest.mark.parametrize("output", ["o.txt", "o.csv", "o.tsv", "o.txt.gz", "o.jsonl --json"])
def test_an_export_reads_back(cli, shop, output, columns):
    assert cli("export", "shop.dawg", *columns, "-o", *output.split()).status == 0
    keep = {"keep_weights": bool(columns), "keep_notes": bool(columns)}
    again = KeySet.from_file(output.split()[0], **keep)
    assert again.to_bytes() == (KeySet.load("shop.dawg") if columns else KeySet(ODD)).to_bytes()


def test_an_export_changes_no_key(cli):
    KeySet(["a\nb"]).save("odd.dawg")
    assert "would not read back" in cli("export", "odd.dawg").err
    assert cli("export", "odd.dawg", "--json").lines == ['{"word": "a\\nb"}']


@pytest.mark.parametrize(
    "text", ["don't\ncat\nmp3\ndog\n", "iPhone 15\nPixel 8 Pro\nGalaxy S24\n", "A1\nB2\n", KOREAN]
)
def test_a_list_that_is_thinned_or_refused_is_told_of_exact(cli, text):
    write("a.txt", text)
    assert "--exact" in cli("build", "a.txt", "-o", "a.dawg").err


def test_keys_that_start_as_json_does_are_told_of_plain(cli):
    write("a.txt", '["x"]\ny\n')
    assert "--format plain" in cli("build", "a.txt", "--exact", "-o", "a.dawg").err


def test_too_many_letters_are_read_as_keys(cli):
    write("ko.txt", KOREAN)
    assert "--keep-weights" in cli("build", "ko.txt", "--exact", "-o", "ko.dawg").err
    assert cli("complete", "사", "--lexicon", "ko.txt").lines[:2] == ["사람\t950", "사랑\t900"]
    assert cli("split", "사람사랑", "--lexicon", "ko.txt").lines == ["사람 사랑"]


def test_find_counts_characters_as_given(cli, shop):
    text = "\ufeffé\r\n" + " " * 70_000 + "C#学校"
    found = cli("find", "--lexicon", "shop.dawg", stdin=text)
    assert found.lines == ["70003\t70004\tC", "70003\t70005\tC#", "70005\t70007\t学校"]
    write("story.txt", "A zebra, concatenated.")
    assert cli("find", "story.txt", "--whole-words", "--count").lines == ["2"]
    first = cli("find", "story.txt", "--longest", "--json").lines[0]
    assert json.loads(first) == {"start": 2, "end": 7, "word": "ZEBRA"}
    assert cli("find", stdin="123").status == 1


def test_split_answers_each_line(cli):
    assert cli("split", "-", stdin="thisisatest\nOpenDoor\n").lines == [
        "this is a test",
        "Open Door",
    ]
    assert json.loads(cli("split", "a cat", "--json").out)["pieces"] == ["a", " ", "cat"]
