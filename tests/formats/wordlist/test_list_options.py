"""The options of `from_file`, its summary, and the bundled languages."""

import inspect
import io
import pickle
import random
from dataclasses import fields

import pytest

import dawg_solver
from dawg_solver import (
    KeySet,
    Lexicon,
    LimitError,
    SkippedWordsWarning,
    TileSet,
    WordListError,
    load,
)
from dawg_solver.formats.wordlist import ListOptions

pytestmark = pytest.mark.filterwarnings("ignore::dawg_solver.errors.SkippedWordsWarning")


def read(text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return Lexicon.from_file(io.BytesIO(data), **options)


def skips(lexicon):
    return {skip.reason: (skip.count, skip.example, skip.line) for skip in lexicon.summary.skips}


def test_every_line_is_accounted_for():
    lines = ["# fruit", "fig", "", "Fig", "fig's", "4th", "sea kale", "x" * 64, "pêche", "pâté"]
    with pytest.warns(SkippedWordsWarning, match="skipped 2 .not letters.*fig's.*:5"):
        lexicon = read("\n".join(lines).encode() + b"\ncr\xe8me\n", encoding="utf-8")
    summary = lexicon.summary
    assert list(lexicon) == ["FIG", "PÂTÉ", "PÊCHE"]
    assert (summary.lines, summary.duplicates, summary.ignored, summary.skipped) == (11, 1, 2, 5)
    assert skips(lexicon) == {
        "not letters": (2, "fig's", 5),
        "several words": (1, "sea kale", 7),
        "over 63 tiles": (1, "x" * 37 + "...", 8),
        "undecodable": (1, "cr\ufffdme", 11),
    }
    assert summary.unscored_letters == ("Â", "É", "Ê")
    assert pickle.loads(pickle.dumps(summary)) == summary


def test_a_clean_list_gives_no_warning():
    assert read("fig\n# pear\nFIG\n").summary.warning() is None


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"min_length": 4},
        {"max_length": 3},
        {"exclude": ["fig"]},
        {"skip_capitalized": True},
        {"min_weight": 5},
    ],
)
def test_a_skip_that_was_asked_for_is_counted_but_gives_no_warning(options):
    assert read("Fig;1\npear;9\n", **options).summary.skipped == 1
    with pytest.raises(WordListError, match="strict"):
        read("Fig;1\npear;9\n", strict=True, **options)


def test_a_word_past_the_limit_gives_a_warning_unless_a_length_was_asked_for():
    text = "fig\n" + "x" * 64
    assert "over 63 tiles" in read(text, max_length=99).summary.warning()
    assert read(text, max_length=15).summary.warning() is None


def test_line_numbers_hold_across_batches():
    assert skips(read("fig\n" * 50_000 + "4th\n")) == {"not letters": (1, "4th", 50_001)}
    assert skips(read("fig;1\n" * 20_000 + "4th;1\n")) == {"not letters": (1, "4th", 20_001)}


def test_each_file_has_its_own_layout_and_encoding(tmp_path):
    (tmp_path / "a.csv").write_bytes("word;score\r\ncafé;3\r\n".encode("cp1252"))
    (tmp_path / "b.txt").write_text("fig\ncafé\n4th\n", encoding="utf-16")
    lexicon = Lexicon.from_file(tmp_path / "a.csv", tmp_path / "b.txt")
    assert list(lexicon) == ["CAFÉ", "FIG"]
    assert lexicon.summary.encodings[0] == "cp1252"
    assert "b.txt:3" in lexicon.summary.warning()
    assert "assumed cp1252" in lexicon.summary.warning()


def test_lengths_count_tiles():
    lexicon = read("chal\ncal\ncalle\nal\n", tiles="spanish", min_length=3, max_length=3)
    assert list(lexicon) == ["CAL", "CHAL"]
    assert skips(lexicon) == {"too long": (1, "calle", 3), "too short": (1, "al", 4)}


def test_a_skipped_word_leaves_no_letter_behind():
    lexicon = read("é\nÑandu\nfig\nß-ü\n", min_length=2, skip_capitalized=True)
    assert (list(lexicon), lexicon.summary.unscored_letters) == (["FIG"], ())


def test_exclusions(tmp_path):
    path = tmp_path / "banned.txt"
    path.write_text("PEAR\nsea kale\nlime\n")
    for exclude in (path, str(path), [path], ["Pear"], Lexicon.from_words(["pear"])):
        assert skips(read("fig\npear\n", exclude=exclude)) == {"excluded": (1, "pear", 2)}
    assert "could not exclude 1" in read("fig\n", exclude=path).summary.warning()
    assert list(read("fig\nsea-kale\n", exclude=path, letters_only=True)) == ["FIG"]
    path.write_text("")
    assert list(read("fig\n", exclude=path)) == ["FIG"]


def test_letters_only():
    lexicon = read("sea kale;5\no’clock;5\nyo-yo;5\n4th;5\n", letters_only=True)
    assert list(lexicon) == ["OCLOCK", "SEAKALE", "YOYO"]
    assert list(read("para-l·lel", letters_only=True, tiles="catalan")) == ["PARAL·LEL"]
    assert list(read("para-l·lel", letters_only=True)) == ["PARALLEL"]


@pytest.mark.parametrize(
    "text",
    [
        "fig;50\npear;49\n",
        "fig;50,5\npear;49,5\n",
        "  5e3 fig\n  -50 pear\n",
        "rank,word,score\n1,fig,50\n99,pear,7\n",
        'fig,"1,000,000"\npear,10\n',
        "fig;50\npear\nlime\nplum\n",
        '{"fig": 50, "pear": 4.5}',
    ],
)
def test_min_weight(text):
    assert list(read(text, min_weight=50)) == ["FIG"]


@pytest.mark.parametrize("text", ["fig\npear\n", "fig\ta fruit\n", "word,a,b\nfig,60,1\n"])
def test_min_weight_needs_clear_weights(text):
    with pytest.raises(WordListError, match="weight"):
        read(text, min_weight=50)


def test_strict():
    assert len(read("# fruit\nfig\nfig\n\n", strict=True)) == 1
    with pytest.raises(WordListError, match="line 2: '4th'"):
        read("fig\n4th\n", strict=True)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("FIG\ta fruit, sweet\n", "a fruit, sweet"),
        ("fig,a fruit, sweet\npear,a fruit\n", "a fruit, sweet"),
        ('fig,"a ""fruit"",\r\nsweet"\n', 'a "fruit", sweet'),
        ("FIG# a fruit [n]\n", "# a fruit [n]"),
        ("fig;50\n", "50"),
        ("fig;50\nFIG;40\n", "50 / 40"),
    ],
)
def test_notes(text, note):
    kept, dropped = read(text, keep_notes=True), read(text)
    assert (kept.note("fig"), kept.summary.dropped_notes) == (note, 0)
    assert (dropped.note("fig"), dropped.summary.dropped_notes > 0) == (None, True)


def test_scripts_with_combining_marks():
    words = ["किताब", "हिन्दी", "น้ำ", "ไม้"]
    assert set(read("\n".join(words))) == set(words)
    assert set(read("".join(f"{word}\tsome meaning\n" for word in words))) == set(words)


def test_too_many_letters():
    with pytest.raises(LimitError, match="255"):
        read("\n".join(map(chr, range(0x4E00, 0x4F00))))


def test_a_compiled_name_is_never_a_word_list(tmp_path):
    (tmp_path / "a.KWG").write_text("fig\n")
    with pytest.raises(WordListError, match="compiled"):
        Lexicon.from_file(tmp_path / "a.KWG")


def test_load_reads_word_lists(tmp_path):
    (tmp_path / "a.txt").write_text("fig;50\n")
    assert list(dawg_solver.load(tmp_path / "a.txt")) == ["FIG"]


def test_bad_options():
    for options in ({"min_length": 5, "max_length": 4}, {"min_weight": float("nan")}):
        with pytest.raises(WordListError):
            read("fig", **options)
    for options in ({"column": 1.5}, {"min_length": "2"}, {"exclude": [3]}):
        with pytest.raises(TypeError):
            read("fig", **options)


def test_progress_reaches_the_total(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"fig\n" * 50_000)
    calls = []
    Lexicon.from_file(tmp_path / "a.txt", progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[0][0] < calls[-1][0] == calls[-1][1] == 200_000


def test_the_bulk_path_agrees_with_reading_line_by_line():
    rng = random.Random(5)
    for _ in range(50):
        lines = ["".join(rng.choices("aaabbcCHhlLéß'#", k=rng.randint(1, 5))) for _ in range(60)]
        lines = [line for line in lines if line[0] != "#"]
        options = {"tiles": rng.choice([None, "spanish"]), "min_length": 2, "max_length": 4}
        options |= {"format": "plain", rng.choice(["keep_notes", "skip_capitalized"]): True}
        bulk = read("\n".join(lines), **options)
        # An entry with a soft hyphen is tidied by itself.
        single = read("\n".join(f"\xad{line}" for line in lines), **options)
        assert bulk.to_bytes() == single.to_bytes()
        assert bulk.summary.skipped == single.summary.skipped


@pytest.mark.parametrize(
    ("name", "size", "points", "text", "spelled"),
    [
        ("wwf", 104, 220, "quiz", "Q U I Z"),
        ("super", 200, 381, "quiz", "Q U I Z"),
        ("french", 102, 197, "œçêæ", "O E C E A E"),
        ("german", 102, 202, "äßẞé", "Ä S S S S E"),
        ("spanish", 100, 192, "chñllrrü", "CH Ñ LL RR U"),
        ("catalan", 100, 189, "çquèl·lnyŀl", "Ç QU E L·L NY L·L"),
        ("polish", 100, 190, "żółć", "Ż Ó Ł Ć"),
        ("dutch", 102, 230, "ĳë", "I J E"),
        ("turkish", 100, 201, "ıiIİîâğ", "I İ I İ İ A Ğ"),
    ],
)
def test_bundled_tile_sets(name, size, points, text, spelled):
    tiles = TileSet.load(name)
    assert sum(tiles.counts[tile] for tile in tiles.alphabet) + tiles.blanks == size
    assert sum(tiles.counts[tile] * tiles.values[tile] for tile in tiles.alphabet) == points
    (word,) = read(text, tiles=name)
    assert tiles.split(word) == tuple(spelled.split())


@pytest.mark.parametrize("function", [Lexicon.from_file, KeySet.from_file, load])
def test_every_keyword_reaches_the_options(function):
    keywords = inspect.signature(function).parameters.keys() - {"source", "more", "index"}
    assert keywords <= {field.name for field in fields(ListOptions)}
