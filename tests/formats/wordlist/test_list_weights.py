"""Weights and spellings as they come from files."""

import io

import pytest

from dawg_solver import Lexicon
from dawg_solver.errors import WordListError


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
