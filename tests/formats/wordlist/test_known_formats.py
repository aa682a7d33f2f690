"""The lists that other programs save, each in several of its shapes, and lists that look alike."""

import io
import random
import re
import subprocess
import sys
from ast import literal_eval

import pytest
from fuzzing import SCALE

from dawg_solver import Lexicon
from dawg_solver.errors import DawgSolverError, LimitError, WordListError
from dawg_solver.formats.wordlist import FORMATS, list_file, words_in_order

pytestmark = pytest.mark.filterwarnings("ignore::dawg_solver.errors.SkippedWordsWarning")

HOOKS = [("", "BOLLS", ""), ("", "CARE", "dst"), ("s", "HORE", ""), ("", "LEMON", "sy")]
HOOKS += [("", "MELON", "s"), ("bgt", "RAIN", "sy")]
WORDS = [word for _, word, _ in HOOKS]
QUOTED = ", ".join(f"'{word.lower()}'" for word in WORDS)
FORMS = ["FOLD", "FOLDED", "FOLDS", "SANG", "SING", "SINGING", "SINGS"]


def read(text, **options):
    return Lexicon.from_file(io.BytesIO(text if type(text) is bytes else text.encode()), **options)


def each(pattern):
    """A line for each word, {w} or {W}, with {f}ront and {b}ack hooks, {a}lphagram, {n}umber."""
    lines = [
        pattern.format(w=word.lower(), W=word, f=front, b=back, a="".join(sorted(word)), n=number)
        for number, (front, word, back) in enumerate(HOOKS, 8)
    ]
    return "\n".join([*lines, ""])


SHAPES = {
    "hooks": [
        each("{f},{w},{b}"),
        each("{f} {W} {b}"),
        "Front\tWord\tBack\n" + each("{f}\t{w}\t{b}"),
        "My hooks for this week\n" + each("{f}\t{w}\t{b}"),
        re.sub(r"(?m)^\t|\t$", "", each("{f}\t{w}\t{b}")),
    ],
    "listing": [each("{f}\t{W}\t{b}").upper(), each("{a}\t{W}"), each("{W}\t{a}")],
    "zyzzyva": [
        each("{n}\t{f}\t{W}\t{b}\ta thing [n]"),
        each("{n}\t{W}\t{a}"),
        each(" {W}·"),
        each(" {W}-"),
        each("Q: {a}\nA: {W}\n"),
        "Quiz of the week\n\n" + each("Q:{a}\nA:{W}"),
        each("Q: {a}\nA: {W}").replace("Q: ELMNO\nA: MELON", "   MELON"),
        each("Q: {a}\nA: {a} {f} {W} {b} a thing\n"),
        each("Q: {a}\nA: {W}\n").replace("\n\nQ: ELMNO\nA: MELON", " MELON"),
        each("{a}   {W} {b}").replace("ELMNO   MELON", "        MELON"),
    ],
    "combined": [
        "dictionary=main:en,locale=en\n" + each(" word={w},f={n}\n  bigram=the,f=1"),
        "locale=en,dictionary=main\n" + each(" word={w},f=1") + " word=teh,f=0,not_a_word=true",
    ],
    "scrabble3d": [
        "[Header]\nAuthor=Club\nKey=\n[Categories]\n1=Rare\n[Words]\n" + each("{W}=a thing;1"),
        "[Header]\n[Categories]\n" + "1=Rare\n" * 500 + "[Words]\n" + each("{W}"),
        "; ours\n[Replace]\n2=LL\n[Words]\n" + each("{W};1").replace("LL", "2"),
    ],
    "tagged": [each("{w}\\Vt"), each("{w}#N"), each("{w}×N")],
    "source": [
        f"const words = [\n{QUOTED},\n];\nmodule.exports = words;",
        f'"""Words for a game."""\nimport random\nWORDS = ({QUOTED})',
        f"/* Words for\n a game */\nexport default [{QUOTED}]",
        f"const words =\n  '{' '.join(WORDS)}'.split(' ');",
        f"words <- c({QUOTED})",
        f"std::vector<std::string> words{{{QUOTED}}};".replace("'", '"'),
        "const words = `" + each("{w}") + "`.split('\\n');",
        "package game\nvar words = strings.Fields(`" + each("{w}") + "`)",
        "WORDS = <<~END.split\n" + each("{w}") + "END\n",
        f"words=({' '.join(WORDS)})",
        f"WORDS = %w[{' '.join(WORDS)}]",
    ],
    "diff": [each("+{W}")],
    "plain": [
        each("{W}").replace("RAIN", "RAIN to fall as water"),
        each("{W}").replace("RAIN", "RAIN drizzle"),
        each("{w}").replace("rain", "rain to fall as water [v -ED, -ING, -S]"),
        each("{w}").replace("care", "\tcare").replace("hore", "hore\tgrey"),
        each("{w}").replace("care", "care:&").replace("rain", "rain=").replace("hore", "hore<"),
    ],
    "table": [
        each("{n:<4}{n:>9} {w}"),
        "A list of words by their frequency\n" + each("{n} 900 {w} noun"),
        each("{w}").replace("care", "care: to mind").replace("rain", "rain: falling water"),
        each("{W} \\{w}\\ a thing").replace("\\", "/"),
        each("{w}\t/{w}/"),
        each("{W} (slang) a thing").replace("CARE (slang)", "CARE"),
        each("{w}: to ~x about"),
        each("{w}\tThe {w} is here.\t{n}"),
        each("{w}\t\thttp://example.org/{w}"),
        each("{w}: N: {w}s {w}ed"),
        each("{w}\tx\t\tN"),
        each("{w[0]},{w}") + "r,rain",
        "before\tword\tafter\n" + each("{f}\t{W}\t{b}").upper() * 2,
        "Lesson,Notes\nword,definition\n" + each("{w},a thing"),
        "done\tword\n" + each("{f}\t{w}"),
    ],
}
LEMMAS = [
    "; counts\nfold/90 -> folded,folds\nsing/70 -> sang,singing,sings\n",
    "fold -> folded folds\nsing -> sang singing sings\n",
    "fold\n    folded, folds\nsing\n    sang -> [song], singing, sings\n",
    "FOLD 0\n\tFOLDED 0\n\tFOLDS 0\nSING 0\n\tSANG 0\n\tSINGING 0\n\tSINGS 0\n",
    "fold V: folded | folds\nsing V: sang | singing | sings\n",
    "fold: folded, folds\nsing: sang, singing, sings\n",
]


@pytest.mark.parametrize(("name", "text"), [(n, text) for n in SHAPES for text in SHAPES[n]])
def test_a_format_is_recognized_and_can_be_named(name, text):
    lexicon = read(text)
    assert (list(lexicon), lexicon.summary.formats) == (WORDS, (name,))
    assert read(text, format=name) == lexicon


@pytest.mark.parametrize("text", LEMMAS)
def test_head_words_and_forms_are_all_words(text):
    assert list(read(text, strict=True)) == FORMS


@pytest.mark.parametrize("pattern", ["{} -> {}, {}", "{}/7->{},{}", "{}\n\t{}, {}", "{}\n  {} {}"])
def test_lemmas_may_be_mostly_irregular(pattern):
    families = [["fold", "folds", "folded"], ["sing", "sang", "sung"], ["ring", "rang", "rung"]]
    lexicon = read("\n".join(pattern.format(*family) for family in families), strict=True)
    assert set(lexicon) == {word.upper() for family in families for word in family}


def test_lemmas_may_be_mostly_without_forms():
    assert list(read("fig\n" * 30 + "fox\n  foxed, foxes")) == ["FIG", "FOX", "FOXED", "FOXES"]
    assert list(read("the/9\nof/8\nbe/7 -> am")) == ["AM", "BE", "OF", "THE"]


@pytest.mark.parametrize("trim", [str, str.lstrip, str.rstrip, str.strip])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_trimmed_hook_table_never_gives_a_hook_as_a_word(english, trim, case):
    words = random.Random(3).sample(english.search(max_length=5), 300)
    hooks = [[case("".join(side)) for side in (h.front, h.back)] for h in map(english.hooks, words)]
    lines = [f"{front}\t{word}\t{back}" for word, (front, back) in zip(words, hooks, strict=True)]
    lexicon = read("\n".join(map(trim, lines)))
    assert set(lexicon) <= set(words)
    assert len(lexicon) + lexicon.summary.skipped == len(words)
    assert lexicon.summary.skipped <= (15 if (trim, case) == (str.strip, str.upper) else 0)


def test_one_line_of_hooks_is_no_row_of_words():
    assert list(read("bdgt\tRAIN\tsy")) == list(read("BDGT,RAIN,SY")) == ["RAIN"]


@pytest.mark.parametrize("pattern", ["{}", "{}\t{}\tn", "{}\t\tnoun"])
def test_words_with_their_letters_in_order_are_no_alphagrams_or_hooks(pattern):
    words = ["ABHORS", "ALMOST", "BEGINS", "BIOPSY", "CHIMPS", "CHINTZ"]
    lines = map(pattern.format, words, ["hates", "nearly", "starts", "test", "apes", "cloth"])
    assert list(read("\n".join(lines))) == words


def test_a_glossary_is_no_quiz_and_no_program(tmp_path):
    assert list(read("Q: the letter after P\nA: the first letter")) == ["A", "Q"]
    (tmp_path / "words.cs").write_text('kos = "blackbird"\npes = "dog"\nvlk = "wolf"')
    assert list(Lexicon.from_file(tmp_path / "words.cs")) == ["KOS", "PES", "VLK"]


@pytest.mark.parametrize(
    "words",
    ["header version key words dictionary word bigram", "const export import from return", "a q"],
)
def test_the_keywords_of_formats_are_words_too(words):
    assert set(read(words.replace(" ", "\n"))) == set(words.upper().split())


def test_a_named_format_overrules_the_guess(cli, tmp_path):
    text = each("{a}") + "AEINRST"
    assert cli("build", "-", "-o", tmp_path / "a.dawg", stdin=text).status == 2
    named = cli("build", "-", "--format", "plain", "-o", tmp_path / "a.dawg", stdin=text)
    assert (named.status, named.err.splitlines()[1]) == (0, "  read as plain")
    with pytest.raises(WordListError, match="choose among combined, diff"):
        read(text, format="excel")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (each("entry={w} {n}"), "6 different lines give the same word, 'entry'"),
        (each("{w}\n{w}<{n}>{w}"), "6 of its 12 entries are no words"),
        (each("{w}\n{w}s?"), "6 of its 12 entries are no words"),
        (each("{W}\t{W}S"), "`column=1` gives BOLLS, CARE; `column=2` gives BOLLSS"),
        ("INSERT INTO words VALUES ('fig'), ('pear');", "is source code"),
        (each("{w}/{n}"), "`format=.tagged.` gives BOLLS"),
        (each("<li>{w}</li>"), "is HTML or XML"),
        (each("{a}") + "AEINRST", "holds alphagrams"),
        ("[Header]\nKey=1X\n[Words]\ndgNr==\n", "encrypted"),
        ("words = [\n" + each("{{word: '{w}', hint: 'it'}},") + "]", "is source code"),
        ("\n".join(chr(0xAC00 + 28 * n) for n in range(300)), "Korean syllables"),
    ],
)
def test_what_no_guess_explains_is_refused_with_its_cause(text, cause):
    with pytest.raises(DawgSolverError, match=cause):
        read(text)


@pytest.mark.parametrize("pattern", ["{w} {w}s", "{w}_N{n}", "{w}\t{w}s", "{n}\tun{w}\t{w}"])
def test_every_cure_that_is_advised_works(pattern):
    with pytest.raises(WordListError) as refusal:
        read(each(pattern))
    advice = re.findall(r"`(\w+)=([^`]+)` gives (\w+)", str(refusal.value))
    assert advice
    for option, value, word in advice:
        assert word in read(each(pattern), **{option: literal_eval(value)})


def test_json_on_one_line_has_the_limit_of_json(monkeypatch):
    text = '["fig",' + " " * (17 << 20) + '"pear"]'
    assert list(read(text)) == ["FIG", "PEAR"]
    monkeypatch.setattr(list_file, "MAX_WHOLE", 1000)
    with pytest.raises(LimitError, match="1,000 characters of JSON"):
        read(text)


def test_words_come_in_the_order_of_the_file():
    assert words_in_order([io.BytesIO(b"pear;3\nfig;2\nPear;1")])[0] == ["PEAR", "FIG"]
    chosen = words_in_order([io.BytesIO(b"a,\xb3za\nb,kot")], column=2, encoding="cp1250")
    assert chosen[0] == ["ŁZA", "KOT"]
    assert words_in_order([io.BytesIO(b"")])[0] == []


def test_a_turkish_list_does_not_lose_its_dotless_i_unannounced():
    text = "kır\nkir\nsıra\nçiçek"
    with pytest.raises(WordListError, match='choose `tiles="turkish"`'):
        read(text)
    assert list(read(text, tiles="turkish")) == ["ÇİÇEK", "KIR", "KİR", "SIRA"]
    merged = read(text, strip_accents=True)
    assert list(merged) == ["CICEK", "KIR", "SIRA"]
    assert "merged ı with i in 2" in merged.summary.warning()


def test_stripping_accents_spares_the_letters_that_are_tiles():
    assert list(read("café\nnaïve\ncafe\u0301", strip_accents=True)) == ["CAFE", "NAIVE"]
    assert list(read("żółć\ncafé", strip_accents=True, tiles="polish")) == ["CAFE", "ŻÓŁĆ"]
    assert read("café", strip_accents=True, keep_spelling=True).spellings("cafe") == ("café",)


def test_fuzz_any_format_gives_words_or_an_error():
    rng = random.Random(5)
    texts = [text for some in [*SHAPES.values(), LEMMAS] for text in some if type(text) is str]
    rounds, accepted = 400 * SCALE, 0
    for _ in range(rounds):
        text = list(rng.choice(texts))
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(text) + 1)
            text[start : start + rng.choice([0, 1, 30])] = rng.choice("\n\t ,;:=\"'[]()-/\\·")
        try:
            lexicon = read("".join(text), format=rng.choice([None, rng.choice(list(FORMATS))]))
        except DawgSolverError:
            continue
        accepted += 1
        assert all(map(str.isalpha, lexicon))
    assert accepted > rounds / 3


def test_a_plain_list_imports_few_formats(tmp_path):
    (tmp_path / "a.txt").write_text("fig\npear\n")
    script = "import sys, dawg_solver; dawg_solver.load(sys.argv[1]); print(*sys.modules)"
    imported = subprocess.check_output(
        [sys.executable, "-Pc", script, tmp_path / "a.txt"], text=True
    )
    assert not {"chardet", "json", "gzip"} & set(imported.split())


def test_inner_hooks_in_cp1252_are_no_letters():
    assert list(read(each("·{W}·").encode("cp1252"))) == WORDS
    hooks = "s\t·CAT·\ts\n\tDOG·\tesy\n\t·EMU\ts\n\tZEBRA\ts\n"
    assert list(read(hooks.encode("cp1252"))) == ["CAT", "DOG", "EMU", "ZEBRA"]


def test_a_named_code_page_serves_the_exclusions_that_need_it(tmp_path):
    (tmp_path / "old.txt").write_bytes("żółw\n".encode("cp1250"))
    (tmp_path / "new.txt").write_bytes("łąka\n".encode())
    data = "żółw\nłąka\ngęś\n".encode("cp1250")
    assert list(read(data, encoding="cp1250", exclude=tmp_path.glob("*.txt"))) == ["GĘŚ"]


def test_the_wrong_code_page_builds_no_lexicon():
    data = "ŁĄKA ŻÓŁW PIĘĆ KSIĄŻKA SŁOŃCE MIŁOŚĆ".replace(" ", "\n").encode("cp1250")
    with pytest.raises(DawgSolverError, match="`encoding=`"):
        read(data)
    assert "ŻÓŁW" in read(data, encoding="cp1250")
