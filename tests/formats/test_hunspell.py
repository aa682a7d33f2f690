"""Hunspell dictionaries give the words that `hunspell` accepts, but for compounds."""

import random
import shutil
import subprocess
from itertools import product

import pytest
from fuzzing import SCALE

from dawg_solver import Lexicon
from dawg_solver.errors import DawgSolverError, LimitError, WordListError
from dawg_solver.formats.hunspell import dictionary

pytest.importorskip("spylls")
pytestmark = pytest.mark.filterwarnings("ignore::dawg_solver.errors.SkippedWordsWarning")

S = "SFX S Y 2|SFX S y ies [^aeiou]y|SFX S 0 s [^y]|"
UN = "PFX U Y 1|PFX U 0 un .|"
# The affix file and the stems, with | for a line end, and the words that they give.
CASES = {
    "conditions": (S, "berry/S|fig/S|oak", "berries berry fig figs oak"),
    "cross product": (S + UN, "tie/SU", "tie ties untie unties"),
    "no cross product": (S + UN.replace("Y", "N"), "tie/SU", "tie ties untie"),
    "bare stem": (S + "NEEDAFFIX X", "tong/SX", "tongs"),
    "forbidden": (S + "FORBIDDENWORD !", "ox/S|oxs/!|foo/S!", "ox"),
    "piece of compounds": (S + "ONLYINCOMPOUND O|COMPOUNDFLAG C", "berg/OCS|ice/C", "ice"),
    "joining affix": ("ONLYINCOMPOUND O|SFX J Y 1|SFX J 0 s/O .", "bund/J", "bund"),
    "two suffixes": (S + "SFX R Y 1|SFX R 0 er/S .", "sing/R", "sing singer singers"),
    "circumfix": (
        "CIRCUMFIX X|PFX G Y 1|PFX G 0 ge/X .|SFX T Y 1|SFX T 0 t/GX .",
        "sag/T",
        "gesagt sag",
    ),
    "long flags": ("FLAG long|SFX Aa Y 1|SFX Aa 0 s .", "fig/AaBb|oak/aA", "fig figs oak"),
    "numbered flags": ("FLAG num|SFX 12 Y 1|SFX 12 0 s .", "fig/3,12|oak/1,2", "fig figs oak"),
    "padded numbers": ("FLAG num|NEEDAFFIX 07|SFX 01 Y 1|SFX 01 0 s .", "fig/001,7", "figs"),
    "late flag format": ("NEEDAFFIX Xx|FLAG long|SFX Aa Y 1|SFX Aa 0 s .", "fig/AaXx", "figs"),
    "forbidden rarity": (S + "WARN W|FORBIDWARN", "fig/SW|oak/S", "oak oaks"),
    "allowed rarity": (S + "WARN W", "fig/SW", "fig figs"),
    "aliases": ("AF 2|AF U|AF SU|" + S + UN, "do/1|tie/2", "do tie ties undo untie unties"),
    "whole stem": ("FULLSTRIP|SFX P Y 1|SFX P go went go", "go/P", "go went"),
    "morphology": (S, "fig/S po:noun|oak\tpo:noun", "fig figs oak"),
}


@pytest.fixture
def write(tmp_path):
    def write(affixes, stems, encoding="UTF-8"):
        for suffix, text in {"aff": f"SET {encoding}|{affixes}|", "dic": f"9|{stems}|"}.items():
            (tmp_path / f"x.{suffix}").write_text(text.replace("|", "\n"), encoding=encoding)
        return tmp_path / "x.dic"

    return write


@pytest.mark.parametrize("name", CASES)
def test_forms(write, name):
    affixes, stems, words = CASES[name]
    assert list(Lexicon.from_file(write(affixes, stems))) == words.upper().split()


def test_the_affix_file_names_the_encoding(write):
    path = write("SFX A Y 1|SFX A 0 ы .", "кот/A", "KOI8-R")
    assert list(Lexicon.from_file(path)) == ["КОТ", "КОТЫ"]


def test_the_summary_and_the_options(cli, write, tmp_path):
    path, output = write(S, "fig/S|Oslo|o'er"), tmp_path / "x.dawg"
    summary = cli("build", path, "--skip-capitalized", "-o", output).err
    assert "read as hunspell" in summary
    assert "free compounds are left out" in summary
    assert cli("export", output).lines == ["FIG", "FIGS"]
    assert "also an input" in cli("build", path, "-o", tmp_path / "x.aff").err


def test_progress_follows_the_stems(write):
    done = []
    Lexicon.from_file(write(S, "fig/S|" * 999), progress=lambda *report: done.append(report))
    assert (len(done) > 4, done, done[-1][0]) == (True, sorted(done), done[-1][1])


def test_refusals(write, monkeypatch):
    with pytest.raises(WordListError, match=r"x\.aff, line 2: cannot read the rule"):
        Lexicon.from_file(write("SFX S Y 3|SFX S 0 s .", "fig/S"))
    with pytest.raises(WordListError, match=r"give the \.dic file"):
        Lexicon.from_file(write(S, "fig/S").with_suffix(".aff"))
    monkeypatch.setattr(dictionary, "MAX_FORMS", 1)
    with pytest.raises(LimitError, match="limit of 1 forms"):
        Lexicon.from_file(write(S, "fig/S|oak/S"))
    monkeypatch.setattr(dictionary, "Aff", None)
    with pytest.raises(DawgSolverError, match=r"pip install .*\[hunspell\]"):
        Lexicon.from_file(write(S, "fig/S"))


def random_dictionary(rng):
    def flags(among):
        return "".join(flag for flag in among if rng.random() < (0.15 if flag == "X" else 0.4))

    lines = ["NEEDAFFIX X"]
    for kind, flag in [("PFX", "P"), ("SFX", "S"), ("SFX", "T")]:
        lines.append(f"{kind} {flag} {rng.choice('YYN')} 2")
        for _ in range(2):
            strip, condition = rng.choice([("0", "."), ("a", "a"), ("0", "[^a]"), ("0", "[bc]")])
            more = flags("TP") if flag == "S" else ""
            lines.append(
                f"{kind} {flag} {strip} {rng.choice('abc')}{more and '/'}{more} {condition}"
            )
    stems = rng.sample(["ab", "ba", "cc", "aca", "bab"], 3)
    return "|".join(lines), "|".join(f"{stem}/Z{flags('PSTX')}" for stem in stems) + "|c"


@pytest.mark.skipif(not shutil.which("hunspell"), reason="needs the program hunspell")
def test_random_dictionaries_against_hunspell(write):
    rng = random.Random(1)
    texts = "\n".join("".join(t) for length in range(1, 7) for t in product("abc", repeat=length))
    for _ in range(30 * SCALE):
        path = write(*random_dictionary(rng))
        command = ["hunspell", "-G", "-d", path.with_suffix("")]
        good = subprocess.run(command, input=texts, capture_output=True, text=True).stdout
        assert set(Lexicon.from_file(path)) == set(good.upper().split())


def test_fuzz_damaged_dictionaries_give_words_or_an_error(write):
    rng = random.Random(2)
    rounds, accepted = 120 * SCALE, 0
    for _ in range(rounds):
        files = [list(text) for text in rng.choice(list(CASES.values()))[:2]]
        text = rng.choice(files)
        start = rng.randrange(len(text))
        text[start : start + rng.randint(0, 2)] = rng.choice("| /[]^(\\09é")
        try:
            lexicon = Lexicon.from_file(write(*map("".join, files)))
        except DawgSolverError:
            continue
        accepted += 1
        assert all(map(str.isalpha, lexicon))
    assert accepted > rounds / 3
