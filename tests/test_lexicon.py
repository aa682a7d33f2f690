import hashlib
import pickle
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dawg_solver
from dawg_solver import Lexicon, LexiconFileError, LimitError, SkippedWordsWarning, WordError
from dawg_solver.formats.builder import ContentsBuilder

LISTS = Path(__file__).parent.parent / "lexicons"
some_words = st.sets(st.text("ABÉЖ", min_size=1, max_size=3))


def with_notes(notes):
    collector = ContentsBuilder()
    for word, note in notes:
        collector.add(word, note)
    return Lexicon.from_contents(collector.finish(), "auto")


@pytest.mark.parametrize(
    ("name", "size"), [("english", 274_928), ("moby", 113_809), ("common", 41_112)]
)
def test_bundled_lexicons_hold_their_lists(name, size):
    text = (LISTS / f"{name}.txt").read_bytes()
    assert f"{hashlib.sha256(text).hexdigest()}  {name}.txt" in (LISTS / "SHA256SUMS").read_text()
    assert list(dawg_solver.load(name)) == text.decode().upper().split()
    assert len(dawg_solver.load(name)) == size


def test_weekly_challenge_racks():
    lexicon = dawg_solver.load("moby", tiles="weekly")
    best = {"MESWAAG": 12, "XPSPBAG": 8, "KISCPAC": 20, "BMRPSPU": 14, "LZRYVBY": 10}
    best |= {"KHEBLZP": 17, "FHIOUHI": 13, "VXAWSJH": 10, "LIXMPGZ": 11, "AJSFBOF": 16}
    assert {rack: lexicon.best(rack)[0].score for rack in best} == best
    assert [word.word for word in lexicon.best("KISCPAC")] == ["PACKS", "PICKS", "SPICK"]


def test_new_letters_follow_english_in_code_point_order():
    lexicon = Lexicon.from_words(["жук", "cafe\u0301", "zoo", "हिंदी"])
    assert lexicon.tiles.alphabet[26:30] == ("É", "Ж", "К", "У")
    assert list(lexicon) == ["CAFÉ", "ZOO", "ЖУК", "हिंदी"]
    assert (lexicon.tiles.values["É"], lexicon.tiles.counts["É"]) == (0, 0)
    assert "É" in lexicon.tiles.vowels
    assert lexicon.best("éfac")[0].score == 8


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("", "empty"),
        ("x-ray", "not letters"),
        ("é1", "not letters"),
        (" cat", "not letters"),
        ("a" * 64, "too long"),
        ("café", "no such tile"),
    ],
)
def test_words_that_cannot_be_held(word, reason):
    with pytest.raises(WordError) as caught:
        Lexicon.from_words(["cat", word], "english")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.word, error.reason) == (word, reason)
    assert list(Lexicon.from_words([word, "cat"], "english", skip_invalid=True)) == ["CAT"]


def test_a_refused_word_adds_no_tile():
    assert Lexicon.from_words(["é1", "ж" * 64], skip_invalid=True).tiles.name == "english"


def test_too_many_letters():
    with pytest.raises(LimitError, match=r"400 distinct letters .* limit of 255"):
        Lexicon.from_words(map(chr, range(0x4E00, 0x4E00 + 400)), skip_invalid=True)


def test_misuse():
    for words in ("cat", [b"cat"], [None]):
        with pytest.raises(TypeError):
            Lexicon.from_words(words)
    with pytest.raises(TypeError, match="from_words"):
        Lexicon(["cat"])
    with pytest.raises(TypeError):
        Lexicon.from_words(["cat"]) - "cat"


@given(some_words, some_words)
def test_set_operations(ours, theirs):
    left, right = Lexicon.from_words(ours), Lexicon.from_words(theirs)
    for other in (right, [word.lower() for word in theirs]):
        assert (left | other).to_bytes() == Lexicon.from_words(ours | theirs).to_bytes()
        assert set(left & other) == ours & theirs
        assert set(left - other) == ours - theirs
        assert (left - other).tiles == left.tiles
    assert (left == right) == (ours == theirs)


def test_a_named_tile_set_is_never_widened():
    spanish = Lexicon.from_words(["chal"], "spanish")
    assert list(spanish | ["cal"]) == ["CAL", "CHAL"]
    assert spanish & ["kiwi", "chal"] == spanish - ["kiwi"] == spanish
    with pytest.raises(WordError, match="kiwi"):
        spanish | ["kiwi"]


def test_equality_goes_by_words():
    words = ["chal", "col"]
    assert Lexicon.from_words(words, "spanish") == Lexicon.from_words(words)
    assert len({Lexicon.from_words(words, "spanish"), Lexicon.from_words(words)}) == 1
    assert Lexicon.from_words(["été"]) != Lexicon.from_words(["été"], "french")


def test_with_tiles_respells():
    lexicon = Lexicon.from_words(["chal", "kiwi", "canción"])
    with pytest.warns(SkippedWordsWarning, match="left out 1 of the words") as caught:
        spanish = lexicon.with_tiles("spanish")
    assert caught[0].filename == __file__
    assert (list(spanish), spanish.anagrams("al?")) == (["CANCION", "CHAL"], ["CHAL"])


def test_notes_survive_files_and_edits():
    lexicon = with_notes([("aa", "lava"), ("été", "summer"), ("AA", "rough"), ("zen", None)])
    for copy in (Lexicon.from_bytes(lexicon.to_bytes()), lexicon | ["ab"], lexicon - ["zen"]):
        assert [copy.note(word) for word in ("aa", "été", "zen", "q")] == [
            "lava / rough",
            "summer",
            None,
            None,
        ]
    assert lexicon.with_tiles("french").note("ete") == "summer"
    merged = lexicon | with_notes([("aa", "other"), ("ox", "beast")])
    assert (merged.note("aa"), merged.note("ox")) == ("lava / rough", "beast")


def test_pickles_compactly(english):
    data = pickle.dumps(english)
    assert len(data) < len(english.to_bytes()) + 200
    assert pickle.loads(data) == english
    assert pickle.loads(pickle.dumps(english.scored("qi?"))) == english.scored("qi?")


def test_scored_words_are_immutable_records(english):
    word = english.best("qi")[0]
    assert repr(word) == "ScoredWord(word='QI', score=11, blanks=())"
    assert word != ("QI", 11, ())
    with pytest.raises(AttributeError):
        word.score = 12


def test_load_goes_by_name_and_magic(tmp_path):
    Lexicon.from_words(["cat"]).save(tmp_path / "club.bin")
    assert list(dawg_solver.load(tmp_path / "club.bin")) == ["CAT"]
    for name in ("list.dawg", "list.KWG"):
        (tmp_path / name).write_text("cat\ndog\n")
        with pytest.raises(LexiconFileError, match=name):
            dawg_solver.load(tmp_path / name)
    with pytest.raises(FileNotFoundError, match="english, moby, common"):
        dawg_solver.load("englsh")
    with pytest.raises(FileNotFoundError):
        dawg_solver.load(tmp_path / "absent.dawg")


def test_every_public_name_resolves():
    assert all(hasattr(dawg_solver, name) for name in dawg_solver.__all__)
    assert not hasattr(dawg_solver, "Lexicom")


def test_it_is_a_sequence():
    lexicon = Lexicon.from_words(["b", "c", "a"])
    assert sorted(random.Random(0).sample(lexicon, 3)) == ["A", "B", "C"]
    assert list(reversed(lexicon)) == lexicon[::-1] == ["C", "B", "A"]
    assert (lexicon.count("a"), lexicon.count("d")) == (1, 0)
