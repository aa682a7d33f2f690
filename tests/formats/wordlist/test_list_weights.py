"""Weights and spellings as they come from files."""

import io
import random

import pytest

from dawg_solver import Lexicon
from dawg_solver.errors import SkippedWordsWarning, WordListError


def read(*texts, **options):
    return Lexicon.from_file(*[io.BytesIO(text.encode()) for text in texts], **options)


def weights(*texts):
    lexicon = read(*texts, keep_weights=True)
    return [*map(lexicon.weight, lexicon)]


@pytest.mark.parametrize(
    "text",
    [
        "fig;50\npear;7",
        "fig 50\npear 7",
        "  50 fig\n   7 pear",
        "1    50 fig\n2     7 pear",
        "1 50 fig noun\n2 7 pear noun\n3 7 pear noun\n4 50 fig noun",
        "rank,word,count\n1,fig,50\n2,pear,7",
        "word,uid,per_million\nfig,9,50\npear,8,7",
        "word,probability\nfig,50\npear,7",
        "FIG\t50\nPEAR\t7",
        '{"fig": 50, "pear": 7}',
        '[{"word": "fig", "score": 50}, {"word": "pear", "score": 7.0}]',
        " word=fig,f=50\n word=pear,f=7",
    ],
)
def test_the_weight_is_found(text):
    assert weights(text) == [50, 7]


@pytest.mark.parametrize(
    ("other", "meant"), [("1.5", 25), ("1,5", 25000), ("1.200.000", 25000), ("1,200.5", 25)]
)
def test_the_rest_of_the_column_settles_a_weight(other, meant):
    assert weights(f"fig;25.000\npear;{other}")[0] == meant


@pytest.mark.parametrize("weight", ["25.000", "25,000", "NaN", "inf", "1e999", "high"])
def test_what_is_no_clear_number_is_refused(weight):
    with pytest.raises(WordListError, match=f"line 2: the weight '{weight}'"):
        weights(f"fig;50\npear;{weight}\nplum;7")


def test_the_heaviest_entry_of_the_last_list_holds():
    assert weights("fig;5\nFig;9\npear;8\nplum;4", "pear;1\nPear;2", "plum") == [9, 2, 4]


def test_spellings_are_filed_under_their_letters():
    lexicon = read(
        "Polish;2\npolish;9\ndon't;1\nice cream;3", keep_weights=True, keep_spelling=True
    )
    assert [*map(lexicon.spellings, lexicon)] == [("don't",), ("ice cream",), ("polish", "Polish")]


def test_a_list_as_the_lexicon_shows_its_notes(cli, tmp_path):
    (tmp_path / "a.txt").write_text("QI life force\nZA a pizza\n")
    result = cli("check", "qi", "--notes", "--lexicon", tmp_path / "a.txt")
    assert result.lines == ["QI\tvalid\tlife force"]


FRUIT = ["fig", "kiwi", "lime", "pear"]


def table(header, *columns):
    rows = [",".join(map(str, row)) for row in zip(FRUIT, *columns, strict=True)]
    return "\n".join([header, *rows] if header else rows)


@pytest.mark.parametrize(
    "text",
    [
        table("word,rank", [3, 1, 2, 9]),
        table("name,id", [401, 73, 5120, 33]),
        table("word,frequency rank", [3, 1, 2, 9]),
        table("word,price", [3, 1, 2, 9]),
        table("word,account", [401, 73, 5120, 33]),
        table("word,discount", [30, 10, 25, 5]),
        table("word,freq_as_noun,freq_as_verb", [3, 1, 2, 9], [8, 1, 4, 4]),
        table("word,Häufigkeitsklasse", [3, 1, 2, 9]),
        table("word,FreqOrder", [3, 1, 2, 9]),
        table("word,frequency band", [3, 1, 2, 9]),
        table("", [1, 2, 3, 4]),
        table("", [101, 102, 103, 104]),
        table("", [1999, 1984, 2020, 1950]),
        table("word,added", [20240105, 20231201, 20220301, 20190630]),
        table("", [40112, 70345, 51208, 33001]),
        table("", [3, 4, 4, 4]),
        table("", [3, 1, 2, 9], [8, 1, 4, 4]),
    ],
)
def test_no_column_is_the_weight_by_accident(text):
    with pytest.warns(SkippedWordsWarning, match="`weight_column=`"):
        assert weights(text) == [None] * 4
    with pytest.raises(WordListError, match="`weight_column=`"):
        read(text, min_weight=2)
    assert read(text, weight_column=2).weight("pear") == int(text.split("\n")[-1].split(",")[1])


@pytest.mark.parametrize("line", ["{0}\t{1}", "{1}. {0}"])
@pytest.mark.parametrize("ranks", [[31, 32, 34, 35, 36, 38], [2, 1, 4, 6, 3, 5]])
def test_ranks_from_midway_or_out_of_order_are_no_weights(line, ranks):
    text = "\n".join(map(line.format, [*FRUIT, "plum", "sloe"], ranks))
    with pytest.warns(SkippedWordsWarning, match="`weight_column=`"):
        assert weights(text) == [None] * 6


def test_counts_that_rise_are_told_from_ranks_by_their_ties_or_leaps():
    assert weights("fig 1\nkiwi 2\nlime 3\npear 4\nplum 90\nsloe 95") == [1, 2, 3, 4, 90, 95]
    assert weights("1 fig\n1 kiwi\n1 lime\n2 pear\n2 plum\n9 sloe") == [1, 1, 1, 2, 2, 9]
    assert weights("fig 10\nkiwi 12\nlime 13") == [10, 12, 13]  # too few to show a pattern


def test_the_fields_under_a_word_in_json_are_columns():
    text = '{"fig": {"rank": 1, "count": 50}, "pear": {"rank": 2, "count": 7}}'
    assert weights(text) == [50, 7]
    assert read(text, weight_column="rank").weight("pear") == 2


@pytest.mark.parametrize(
    ("header", "named"), [("", "column 3"), ("Word,Rank,FREQcount", "column 3 ('FREQcount')")]
)
def test_the_count_beside_a_rank_is_taken_and_named(header, named):
    lexicon = read(table(header, [1, 2, 3, 4], [900, 70, 8, 8]), keep_weights=True)
    assert (lexicon.weight("fig"), lexicon.summary.weight_columns) == (900, (named,))


def test_weights_by_line():
    lexicon = read("# by use\npear\nfig\nkiwi", weight_by_line=True)
    assert [*map(lexicon.weight, lexicon)] == [2, 1, 3]


@pytest.mark.parametrize(("sign", "meant"), [(".", 1.25), (",", 1250)])
def test_a_decimal_sign_settles_a_whole_column(sign, meant):
    with pytest.raises(WordListError, match="`decimal_sign="):
        weights("fig;1.250\npear;7.125")
    assert (
        read("fig;1.250\npear;7.125", keep_weights=True, decimal_sign=sign).weight("fig") == meant
    )


def test_a_weight_waits_for_a_sign_many_batches_later():
    assert weights("fig;25.000\n" + "kiwi;7\n" * 30_000 + "pear;1,5") == [25000, 7, 1.5]


def test_a_list_as_the_lexicon_is_sent_to_build_for_its_options(cli, tmp_path):
    (tmp_path / "a.csv").write_text("town,region\nBray,North\nCold,East\n")
    for flags in ([], ["--column", "town"]):
        result = cli("complete", "br", "--lexicon", tmp_path / "a.csv", *flags)
        assert (result.status, "build" in result.err) == (2, True)


def test_a_name_keeps_its_sign_and_a_game_list_its_marks():
    names = read("Fernway+,50\nFerry,20", keep_spelling=True)
    assert names.spellings("fernway") == ("Fernway+",)
    short = read("Fernway+ 50\nC# 20\nAT&T 9\nTVline 4", keep_spelling=True)
    assert short.spellings("fernway") == ("Fernway+",)
    marked = read("QI+\nZA", keep_spelling=True, keep_notes=True)
    assert (marked.spellings("qi"), marked.note("qi")) == (("QI",), "+")


@pytest.mark.parametrize("gap", ["\t", ",", " "])
def test_columns_in_bulk_agree_with_a_naive_reading(gap):
    rng = random.Random(gap)
    for _ in range(20):
        words = ["".join(rng.choices("abcéж", k=rng.randint(2, 6))) for _ in range(60)]
        counts = {word: rng.choice([rng.randint(0, 999), rng.randint(1, 99) / 4]) for word in words}
        pad = rng.choice([[""], ["", " "]])
        lines = [f"{rng.choice(pad)}{word}{gap}{count}" for word, count in counts.items()]
        lines.insert(rng.randint(9, 50), rng.choice(["", "# note", lines[0]]))
        lexicon = read("\n".join(lines), keep_weights=True, min_weight=9, min_length=3)
        wanted = {w.upper(): count for w, count in counts.items() if count >= 9 and len(w) >= 3}
        assert {word: lexicon.weight(word) for word in lexicon} == wanted
