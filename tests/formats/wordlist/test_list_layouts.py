"""The layouts that lists come in, and the ones that must be asked about."""

import io
import random

import pytest
from fuzzing import SCALE

from dawg_solver import Lexicon
from dawg_solver.errors import DawgSolverError, WordListError

pytestmark = pytest.mark.filterwarnings("ignore::dawg_solver.errors.SkippedWordsWarning")

WORDS = ["FIG", "KIWI", "NULL", "PEAR"]


def read(text, **options):
    return Lexicon.from_file(io.BytesIO(text.encode()), **options)


def each(pattern):
    """Write a line for each word: {w} in lower case, {W} in upper case, {n} a number."""
    return "".join(
        pattern.format(w=word.lower(), W=word, n=number) + "\n"
        for number, word in enumerate(WORDS, 7)
    )


ONE_ENTRY_A_LINE = [
    each("{w}"),
    each("\n \xa0{w}\t\u200b"),
    "# fruit\n// more\n" + each("{W}") + "\x1a",
    each('"{w}"'),
    each('"{w}",'),
    each("{w},,"),
    each("{w}  # ripe"),
    "FIG#\nKIWI\nNULL+\nPEAR$\n",
    "fig\nkiwi\ta bird, too\nnull\npear;50\n",
    "fi\xadg\nkiwi\nnull\npear\n",
    each("{w}\tsweet, soft; ripe"),
    each("{W}\tfruit{n}"),
    each('{W}\t"sweet, as they say'),
    each("{W} a fruit, sweet; ripe [n -S]"),
    each("{W}# a fruit: sweet"),
    each("{W} {W}S, to ripen [v]"),
    each("{W} fruit"),
    "".join(each(f"{{w}}\tsense {number}") for number in range(5)),
    each("{w}: a fruit, sweet"),
    each("{w} - a fruit, sweet"),
    each("{w} (n.) a fruit"),
    each("{w}     a fruit"),
    each("{w},a fruit, sweet"),
    each("{w},noun"),
    each("noun,{w}"),
    each("{w};{n}"),
    each("{w};{n},5"),
    each("{w}|{n}"),
    *(each("{w};{n}").replace("7", fault) for fault in ("NaN", "n/a", "#REF!", "about 7")),
    each("{w} {n}"),
    each("   {n} {w}"),
    each("{n}. {w}"),
    each("{n}) {w} {n}.5"),
    each("- {w}"),
    each("{n}\t{w}\t{n}"),
    each("W00{n},{w}"),
    each(",{w},{n}"),
    each('"{w}", "a ""sweet"" fruit"'),
    "word count\n" + each("{w} {n}"),
    "word,score\n" + each('"{w}",{n}') + ",\n",
    "sep=;\nWort;Punkte\n" + each("{w};{n}"),
    "Fruit,Price\n" + each("{w},{n}"),
    "rank,alphagram,Word\n" + each("{n},x{w},{w}"),
    "word\tdefinition\n" + each("{w}\ta fruit") + "word\tdefinition\n",
    "word,definition\n" + each('{w},"a fruit\nsweet\n\n# ripe"'),
    "Name,Description\n" + each("{w},a fruit"),
    ",word\n" + each("{n},{w}"),
    "Word\n" + each("{w}"),
    "word\tnote\n" + each("{w}\t"),
    *(each("{w}" + mark + '"sweet\nsoft\nripe\nround\ngreen"') for mark in "\t,;"),
    "Word,\n" + each("{w},"),
    each("{w}\t{n}") + "Word\tCount\n" + each("{w}\t{n}"),
    "clue,answer\n" + each("Fruit number {n},{W}"),
    "word\n" + "fig\nfig\nkiwi\nkiwi\nnull\nnull\npear\npear\n",
    '["fig", "kiwi", "null", "pear"]',
    '// fruit\n["fig", "kiwi",\n"null", "pear"]',
    '{"name": "fruit", "words": ["fig", "kiwi", "null", "pear"]}',
    '{"fig": 1, "kiwi": 1, "null": 1, "pear": 1}',
    '{"fig": "sweet", "kiwi": "green", "null": "none", "pear": "soft"}',
    '{"data": ["fig", "kiwi", "null", "pear"]}',
    '{"name": "fruit", "data": {"words": ["fig", "kiwi", "null", "pear"]}}',
    '{"words": {"fig": 1, "kiwi": 1, "null": 1, "pear": 1}}',
    '[["word", "n"], ["fig", 1], ["kiwi", 2], ["null", 3], ["pear", 4]]',
    '[["fig", 1], ["kiwi", 2], ["null", 3], ["pear", 4]]',
    each('{{"id": {n}, "word": "{w}"}}'),
]
MANY_A_LINE = [
    "pear, fig, null, kiwi",
    "fig kiwi null pear\n",
    "fig\tkiwi\tnull\tpear\n",
    "fig,kiwi,null,\npear\n",
]


@pytest.mark.parametrize("text", ONE_ENTRY_A_LINE + MANY_A_LINE)
def test_layouts(text):
    lexicon = read(text)
    summary = lexicon.summary
    assert (list(lexicon), summary.skipped) == (WORDS, 0)
    if text in ONE_ENTRY_A_LINE:
        assert summary.lines == summary.words + summary.duplicates + summary.ignored


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Fruit of the club (2nd edition)\n\n" + each("{w}"), {}),
        ("Fruit of the club\n" + each("{w}"), {}),
        ("Fruit of the club\n\n" + each("{w}"), {"letters_only": True}),
        ("Fruit of the club\n\n" + each("{w} a fruit"), {"column": 1}),
        ("Fruit of the club\n" + each("{W} a fruit"), {}),
        ("CLUB list of fruit\n\n" + each("{W}\ta fruit"), {}),
        ("Fruit, revised in May\n\n" + each("{w},{n}"), {}),
        ("Fruit,\n,\nword,score\n" + each("{w},{n}"), {}),
        ("Details,Details\nword,score\n" + each("{w},{n}"), {}),
        ("Fruit\nword;score\n" + each("{w};{n}"), {}),
        ("Fruit of the club\n\nFIG KIWI NULL PEAR\n", {}),
    ],
)
def test_a_title_is_skipped_and_reported(text, options):
    lexicon = read(text, **options)
    assert list(lexicon) == WORDS
    assert [(skip.count, skip.line) for skip in lexicon.summary.skips] == [(1, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "word\n" + each("{w}"),
        "word,3\n" + each("{w},{n}"),
        "word\ta unit of speech or writing\n" + each("{w}\ta fruit"),
        "WORD a unit of speech\n\n" + each("{W} a fruit"),
        "word\ta unit\n\n" + each("{w}\ta fruit"),
    ],
)
def test_a_first_entry_is_not_mistaken_for_a_header_or_title(text):
    assert list(read(text)) == [*WORDS, "WORD"]


def test_a_run_of_words_has_no_header():
    assert list(read("pear, word, fig")) == ["FIG", "PEAR", "WORD"]
    assert len(read("an,answer,ant\nbe,bee,bin\n")) == 6


def test_a_header_that_could_be_an_entry_is_reported():
    summary = read("answer,reply\npear,poire\nfig,figue\n").summary
    assert "took line 1 for a header" in summary.warning()


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Begriff;Bedeutung\n" + each("{w};eine Frucht"), "took 'Begriff' on line 1 for a word"),
        ("THE club list\n" + "FIG a fruit\n" * 8, "took 'THE' on line 1 for a word"),
        ("fig\tnoun\tfruit\n", "took every word"),
        ("fig,fruit\n", "took every word"),
        ('{"fig": ["sweet"], "pear": "soft"}', "under the key 'fig'"),
    ],
)
def test_what_may_be_no_word_is_pointed_out(text, remark):
    assert remark in read(text).summary.warning()


def test_a_phrase_is_not_cut_down_to_its_first_word():
    assert list(read(each("{W} a fruit") * 3 + "SEA KALE\n")) == WORDS
    column = "Fruit\nstar fruit\n" + each("{w}")
    assert list(read(column, column="fruit")) == WORDS
    assert list(read(column, column="fruit", letters_only=True)) == [*WORDS, "STARFRUIT"]


def test_json_lines_with_one_line():
    assert list(read('{"word": "fig", "note": "sweet"}')) == ["FIG"]


def test_the_header_of_a_single_column(tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_text("Word\npear\nfig\n")
    lexicon = Lexicon.from_file(path)
    assert list(lexicon) == ["FIG", "PEAR"]
    assert "took 'Word' for a header" in lexicon.summary.warning()
    assert list(Lexicon.from_file(path, column=1)) == ["FIG", "PEAR", "WORD"]
    assert list(Lexicon.from_file(path, column="word")) == ["FIG", "PEAR"]


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("fig\tfruit\n", 1, ["FIG"]),
        ("run,dash\nrun,score\nset,group\nset,put\n", 1, ["RUN", "SET"]),
        ("fig: fruit\n", 1, ["FIG"]),
        ("sea lion\nhot dog\n", 1, ["HOT", "SEA"]),
        ("SEA LION\nHOT DOG\n", 2, ["DOG", "LION"]),
        ("sea lion\nhot dog\n", "all", ["DOG", "HOT", "LION", "SEA"]),
        ("fig a fruit, sweet\npear a fruit, soft\n", 1, ["FIG", "PEAR"]),
        ("pear,poire\nfig,figue\n", 2, ["FIGUE", "POIRE"]),
        ("english,french\npear,poire\nfig,figue\n", "French", ["FIGUE", "POIRE"]),
        ("sweet pear,dessert\nripe fig,snack\n", 2, ["DESSERT", "SNACK"]),
        ("1 the det 500\n2 of prep 400\n", 2, ["OF", "THE"]),
        ('[{"en": "pear", "fr": "poire"}, {"en": "fig", "fr": "figue"}]', "en", ["FIG", "PEAR"]),
    ],
)
def test_an_unsafe_guess_is_asked_for(text, column, words):
    with pytest.raises(WordListError, match="`column="):
        read(text)
    assert list(read(text, column=column)) == words


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("2\nfig/S\npear/SM\n", {}, "Hunspell"),
        ("<!DOCTYPE html>\n<p>\nfig\n", {}, "HTML"),
        ('["fig",\n"pear",]', {}, "line 2.*broken JSON"),
        ("[" * 100_000, {}, "nested"),
        ('{"fig": ["sweet"], "pear": ["soft"]}', {}, "one array"),
        ("[]", {}, "no words"),
        ("", {}, "no words"),
        ("# nothing\n\n", {}, "no words"),
        ("12\n34\n", {}, "no words.*2 .not letters"),
        ("fig,1\n", {"column": 3}, "no column 3"),
        ("word,n\nfig,1\n", {"column": "fruit"}, "no column 'fruit'.*'word'"),
        ("fig,1\n", {"column": 0}, "count from 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(text, options, message):
    with pytest.raises(WordListError, match=message):
        read(text, **options)


def test_a_total_row_is_no_word():
    assert list(read(each("{w},{n}") + "Total,34\n")) == WORDS
    assert list(read(each("{w},{n}") + "total,3\n")) == [*WORDS, "TOTAL"]


def test_only_strings_are_words_in_json():
    lexicon = read('["fig", null, true, NaN, 3, "\\ud800"]')
    assert (list(lexicon), lexicon.summary.skipped) == (["FIG"], 5)


def test_a_stray_quote_swallows_no_rows():
    assert list(read('fig,"sweet\nkiwi,a "bird"\nnull,no thing\npear,"so soft"\n')) == WORDS


def test_fuzz_damaged_lists_give_an_account_or_an_error():
    rng = random.Random(3)
    pieces = [*'\n\n\t ,;:|"#[]{}-/1é\0', "word", "  ", ""]
    choices = [{}, {}, {"column": 2}, {"column": "all"}, {"letters_only": True}, {"min_weight": 8}]
    accepted = 0
    for _ in range(1000 * SCALE):
        text = list(rng.choice(ONE_ENTRY_A_LINE + MANY_A_LINE))
        for _ in range(rng.randint(1, 6)):
            start = rng.randrange(len(text) + 1)
            text[start : start + rng.randint(0, 3)] = [rng.choice(pieces)]
        try:
            lexicon = read("".join(text), keep_notes=True, **rng.choice(choices))
        except DawgSolverError:
            continue
        accepted += 1
        summary = lexicon.summary
        letters = "".join(filter(str.isalpha, "".join(text))).upper()
        assert all(word in letters for word in lexicon), "".join(text)
        assert (
            summary.lines <= len(lexicon) + summary.duplicates + summary.skipped + summary.ignored
        )
    assert accepted > 400 * SCALE


@pytest.mark.parametrize(
    "text",
    [
        '{"fig":"red/green","kiwi":"n/a","null":"a/b","pear":"c/d"}',
        "word,part\n" + each("{w},noun/verb"),
        each("{w};n/a"),
        '{"fig": true, "qo": false, "kiwi": true, "null": true, "pear": true}',
        '[["fig", true], ["qo", false], ["kiwi", true], ["null", true], ["pear", true]]',
        each('{{"word": "{w}", "rude": false}}') + '{"word": "qo", "is_valid": false}',
        each('{{"word": "{w}", "enabled": true}}') + '{"word": "qo", "enabled": false}',
    ],
)
def test_slashes_and_false_marks(text):
    assert list(read(text)) == WORDS


def test_tiles_in_brackets():
    assert list(read("[CH]ICO\nCA[LL]E\ncolo[u]r", tiles="spanish")) == ["CALLE", "CHICO"]


def test_a_quoted_cell_may_run_over_the_end_of_a_batch():
    text = "word,note\n" + each('{w},"sweet\nsoft\nripe"') * 3000
    summary = read(text).summary
    assert (summary.words, summary.duplicates, summary.skipped) == (4, 11_996, 0)


@pytest.mark.parametrize("text", ["%PDF-1.7\nobj\n", "{\\rtf1 fig}"])
def test_a_document_in_ascii_is_no_list(text):
    with pytest.raises(WordListError, match="not a text file"):
        read(text)


def test_a_list_may_start_after_more_comments_than_are_sampled():
    assert list(read("#\n" * 150_000 + "fig,1\n")) == ["FIG"]
