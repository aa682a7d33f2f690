"""Each spelling has its own weight and is offered; plain typing finds variants in any script."""

import math
import pickle
import random
import unicodedata

import pytest
from naive_ranking import edit_distance, prefix_distance

import dawg_solver
from dawg_solver import Lexicon, TileSet
from dawg_solver.tiles.filing import Filing

COUNTS = {"schon": 200, "schön": 70, "schock": 90, "schöpfer": 9, "we'll": 900, "well": 400}
COUNTS |= {"welt": 3, "polish": 12, "Polish": 8, "police": 10, "café": 50, "cafeteria": 5}
ZWNJ, ZWJ = "\N{ZERO WIDTH NON-JOINER}", "\N{ZERO WIDTH JOINER}"


def spelled(weights, tiles=None):
    return Lexicon.from_words(weights, tiles, weights=weights, keep_spelling=True)


def shown(found):
    return [each.spelling for each in found]


def offered(lexicon):
    return {each.spelling: each.weight for each in lexicon.complete("", limit=None)}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sch", "schon schock schön schöpfer"),
        ("schö", "schön schöpfer schon schock"),
        ("SCHO\u0308", "schön schöpfer schon schock"),
        ("we", "we'll well welt"),
        ("wel", "well we'll welt"),
        ("we\u2019", "we'll well welt"),
        ("pol", "polish police Polish"),
        ("Pol", "Polish polish police"),
        ("POL", "polish police Polish"),
        ("cafe", "café cafeteria"),
    ],
)
def test_completions_that_agree_come_first(text, expected):
    found = spelled(COUNTS).complete(text)
    assert [(e.spelling, e.weight) for e in found] == [(s, COUNTS[s]) for s in expected.split()]


def test_a_listed_spelling_is_never_corrected_into_another():
    lexicon = spelled(COUNTS)
    for spelling, weight in COUNTS.items():
        for ask in (lexicon.similar, lexicon.complete):
            assert [tuple(e)[1:] for e in ask(spelling, limit=1)] == [(spelling, weight, 0)]
    assert shown(lexicon.similar("schöm", distance=1)) == ["schön", "schon"]
    assert shown(spelled({"Maße": 1, "Masse": 2}).similar("maße")) == ["Maße", "Masse"]
    assert shown(spelled({"São Paulo": 1, "Saopa": 2}).complete("sao p")) == ["São Paulo", "Saopa"]


def test_two_unicode_forms_of_a_spelling_are_offered_once():
    assert offered(spelled({"café": 2, "cafe\u0301": 1})) == {"café": 2}


def test_weights_go_by_spelling():
    lexicon = spelled(COUNTS)
    texts = ["schön", "Scho\u0308n", "schon", "well", "WELL", "wéll", "Polish"]
    assert list(map(lexicon.weight, texts)) == [70, 70, 200, 400, 900, 900, 12]
    assert shown(lexicon.complete("sch", min_weight=80)) == ["schon", "schock"]
    assert shown(lexicon.complete("sch", max_weight=80)) == ["schön", "schöpfer"]
    assert lexicon.count_results(lexicon.complete, "sch", skip=1) == 3


def test_each_spelling_keeps_its_weight(cli, tmp_path):
    weights = COUNTS | {"wéll": None}
    lexicon = spelled(weights)
    lexicon.save(tmp_path / "a.dawg")
    cli("export", tmp_path / "a.dawg", "--weights", "--spelled", "-o", tmp_path / "a.csv")
    halves = [spelled(dict(list(weights.items())[start::2])) for start in (0, 1)]
    for copy in (
        dawg_solver.load(tmp_path / "a.dawg"),
        pickle.loads(pickle.dumps(lexicon)),
        lexicon - ["zoo"],
        lexicon & lexicon,
        lexicon | ["well"],
        halves[0] | halves[1],
        Lexicon.from_words([]) | lexicon,
        lexicon.with_tiles("german"),
        lexicon.with_tiles("german").with_tiles("wwf"),
        Lexicon.from_file(tmp_path / "a.csv", keep_weights=True, keep_spelling=True),
    ):
        assert offered(copy) == weights


def test_a_later_list_demotes_a_spelling_in_every_case_or_a_whole_word():
    lexicon = spelled(COUNTS)
    lighter = lexicon | spelled({"polish": 1, "schon": 2})
    assert offered(lighter) == COUNTS | {"polish": 1, "Polish": 1, "schon": 2}
    assert lighter.weight("SCHON") == 70
    lighter = lexicon | Lexicon.from_words(["well"], weights={"well": 1})
    assert offered(lighter) == COUNTS | {"well": 1, "we'll": 1}


def filed(text):
    return text.upper().replace("É", "E").replace("'", "")


def marks(text, anywhere):
    places = [(len(filed(text[:at])), c) for at, c in enumerate(text.lower()) if c in "é'"]
    return {c for _, c in places} if anywhere else set(places)


def naive_order(weights, text, distance_of, completing):
    """Every spelling as (spelling, distance), by the rules of the manual."""
    rows = []
    for word in sorted(set(map(filed, weights))):
        distance, fits = distance_of(filed(text), word), {}
        for each in sorted((s for s in weights if filed(s) == word), key=lambda s: -weights[s]):
            fits[each] = [
                each == text,
                each.lower() == text.lower(),
                completing and each.startswith(text) and text != text.lower()
                and not (text[1:] and text.isupper()),
                completing and each.lower().startswith(text.lower()),
                marks(text, distance) <= marks(each, distance),
                True,
            ].index(True)  # fmt: skip
        order = sorted(fits, key=fits.get)
        rivals = [s for s in order if fits[s] <= (3 if fits[order[0]] in (2, 3) else 4)]
        top = max((weights[s] for s in rivals), default=math.inf)
        for each in order:
            differs = fits[each] == 5
            place = weights[each] if differs else min(weights[each], top)
            place = top if each == order[0] and not differs else place
            rows.append((distance, differs, -place, len(rows), each))
    return [(row[-1], row[0]) for row in sorted(rows)]


@pytest.mark.parametrize("seed", range(40))
def test_the_order_agrees_with_sorting_every_spelling(seed):
    rng = random.Random(seed)

    def text(least):
        return "".join(rng.choices("aaeeéEt'", k=rng.randint(least, 4)))

    weights = {text(1) + rng.choice("aeé"): rng.randrange(12) for _ in range(rng.choice([5, 150]))}
    lexicon = spelled(weights)
    for _ in range(15):
        typed, distance = rng.choice([text(0), rng.choice(list(weights))]), rng.randrange(3)
        least, most = rng.choice([(0, 99), (4, 99), (0, 6)])
        kept = {s: weight for s, weight in weights.items() if least <= weight <= most}
        bounds = {"min_weight": least, "max_weight": most} if kept != weights else {}
        for ask, measure in ((lexicon.complete, prefix_distance), (lexicon.similar, edit_distance)):
            order = naive_order(kept, typed, measure, measure is prefix_distance)
            expected = [row for row in order if row[1] <= distance]
            for limit in (None, 0, 1, 2, 7):
                found = ask(typed, distance=distance, limit=limit, **bounds)
                assert [(each.spelling, each.distance) for each in found] == expected[:limit]
                assert all(each.weight == weights[each.spelling] for each in found)


@pytest.mark.parametrize(
    ("listed", "typed"),
    [
        ("λόγος", "λογοσ"),
        ("προϊόν", "ΠΡΟΙΟΝ"),
        ("πρωτεΐνη", "πρωτεινη"),
        ("ἄνθρωπος", "ανθρωπος"),
        ("ёлка", "елка"),
        ("за\u0301мок", "замок"),
        ("м\u02bcяч", "м'яч"),
        ("\u0133sland", "ijsland"),
        ("\ufb01ord", "fiord"),
        ("\u01c6ep", "dzep"),
        ("\uff30\uff23", "pc"),
        ("o\u02bbzbek", "o'zbek"),
        ("người", "nguoi"),
        ("أَحْمَد", "احمد"),
        ("إلى", "الي"),
        ("مدرسة", "مدرسه"),
        ("جمـــيل", "جميل"),
        ("\ufefb", "لا"),
        (f"کتاب{ZWNJ}ها", "كتابها"),
        ("שָׁלוֹם", "שלומ"),
        ("ज\u093cरा", "जरा"),
        ("\uff76\uff92\uff97", "カメラ"),
    ],
)
def test_plain_typing_finds_a_variant_and_the_other_way_round(listed, typed):
    for one, other in ((listed, typed), (typed, listed)):
        lexicon = Lexicon.from_bytes(spelled({one: 1}).to_bytes())
        assert shown(lexicon.complete(other)) == shown(lexicon.similar(other, distance=0)) == [one]
    both = spelled({listed: 1, typed: 2})
    assert [shown(both.similar(text, limit=1)) for text in (listed, typed)] == [[listed], [typed]]


@pytest.mark.parametrize(
    "pair", ["мой мои", "かき かぎ", "ข้าว ขาว", "कल काल", "கொடு கோடு", "가 각"]
)
def test_letters_that_are_no_variants_stay_apart(pair):
    assert len(spelled(dict.fromkeys(pair.split()))) == 2


def test_filing_any_letter_is_final():
    letters = Filing(TileSet.load("english")).letters
    for code in range(0x80, 0x20000, 3):
        if unicodedata.category(chr(code))[0] in "LM" and not 0x3400 <= code < 0xD800:
            assert letters(letters(chr(code))) == letters(chr(code)), hex(code)


def test_a_final_letter_is_the_same_tile():
    assert spelled({"מלך": 1}).anagrams("כלמ", spelled=True) == ["מלך"]
    lexicon = spelled({"מלך": 1, "כלב": 1})
    assert lexicon.search("*ך*", spelled=True) == lexicon.words("ךלמב", spelled=True) != []
    assert list(lexicon.phrases("ךלמ", spelled=True)) == [("מלך",)]


def test_stripping_accents_takes_off_points_and_vowel_marks(tmp_path):
    (tmp_path / "words.txt").write_text("שָׁלוֹם\nأَكَلَ\nكِتَابٌ\n", "utf-8")
    stripped = Lexicon.from_file(tmp_path / "words.txt", strip_accents=True)
    assert set(stripped) == {"שלום", "أكل", "كتاب"}


def test_joiners_are_no_letters_and_spoil_no_word(tmp_path):
    words = [f"کتاب{ZWNJ}ها", f"می{ZWNJ}روم", f"ශ්{ZWJ}රී"]
    (tmp_path / "words.txt").write_text("\n".join(words), "utf-8")
    for lexicon in (Lexicon.from_words(words), Lexicon.from_file(tmp_path / "words.txt")):
        assert set(lexicon) == {word.replace(ZWNJ, "").replace(ZWJ, "") for word in words}
        assert all(word in lexicon for word in words)
    assert TileSet([(f"ශ්{ZWJ}ර", 1, 1)]).alphabet == (f"ශ්{ZWJ}ර",)


@pytest.mark.parametrize("letters", ["가나각", "कखािी", "aé'ß"])
def test_each_character_is_filed_once(monkeypatch, letters):
    asked, plain = [], Filing._plain
    monkeypatch.setattr(Filing, "_plain", lambda self, c: asked.append(c) or plain(self, c))
    filing = Filing(TileSet.load("english"))
    once = filing.letters(letters[:2]) + filing.letters(letters[2:])
    count = len(asked)
    assert filing.letters(letters * 3) == once * 3
    assert len(asked) == count
