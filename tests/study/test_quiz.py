import pytest

from dawg_solver import CardboxError, Lexicon, LimitError, TileSet, WordError, load
from dawg_solver.files.toml_file import bundled_names
from dawg_solver.study import Cardbox, Quiz, judge


def started(box, *words, kind="anagrams", **options):
    box.add(words, kind=kind)
    quiz = Quiz(box, **options)
    quiz.next_card()
    return quiz


def test_each_word_gets_its_verdict(box):
    quiz = started(box, "zebra")
    guesses = quiz.guess("zebra, ZEBRA zerba zebras zebr? br4ze")
    assert [(guess.verdict, guess.remaining) for guess in guesses] == [
        *[("right", 1), ("repeat", 1), ("wrong", 1)],
        *[("misfit", 1)] * 3,
    ]
    assert (quiz.attempt.result, box.stats().answers) == (None, 0)
    quiz.guess("braze")
    assert (quiz.attempt.result.wrong, box.stats().answers) == (("ZERBA",), 1)
    with pytest.raises(CardboxError, match="finished"):
        quiz.guess("zebra")


def test_due_cards_then_so_many_new_and_failed_ones_again(box):
    box.add(["qi", "zebra", "tea", "retains"])
    box.answer(box.due()[3], [], now=0)
    now, asked = 1000, []
    quiz = Quiz(box, new=2, clock=lambda: now)
    while attempt := quiz.next_card():
        asked.append((attempt.card.question, quiz.cards_left()))
        quiz.give_up() if len(asked) == 1 else quiz.guess(" ".join(attempt.card.answers))
        now += 200
    assert asked == [("AEINRST", 3), ("IQ", 2), ("AEINRST", 2), ("ABERZ", 1)]
    summary = quiz.summary()
    assert (summary.cards, summary.passed, summary.found, len(summary.missed)) == (4, 3, 6, 3)


def test_a_limit_ends_it(box):
    quiz = started(box, "qi", "tea", limit=1)
    assert quiz.cards_left() == 1
    quiz.give_up()
    assert quiz.next_card() is None


def test_a_card_that_another_quiz_has_asked_is_not_asked_again(box, path, small):
    quiz = started(box, "qi", "zebra", "tea")
    with Cardbox(path, small) as other:
        other.answer(other.due()[1], ["zebra", "braze"])
    quiz.guess("qi")
    assert quiz.next_card().card.question == "AET"


def test_hints_grow_to_half_a_word(box):
    quiz = started(box, "retains")
    quiz.guess("retains")
    assert quiz.clues() == {}
    assert [quiz.hint() for _ in range(4)] == [True, True, True, False]
    assert quiz.clues() == {"NAS____": 1, "STA____": 1}
    quiz.guess("nastier stainer")
    assert quiz.attempt.result.hints == 3


def test_hooks(box):
    quiz = started(box, "at", kind="hooks")
    quiz.hint()
    assert quiz.clues() == {"AT_": 1, "_AT": 3}
    assert [(guess.word, guess.verdict) for guess in quiz.guess("e bz- tea")] == [
        *[("EAT", "right"), ("ATE", "right"), ("BAT", "right")],
        *[("ZAT", "wrong"), ("TEA", "misfit")],
    ]


def test_a_shuffle_changes_the_order_and_gives_nothing_away(box):
    quiz = started(box, "tea", seed=1)
    for _ in range(20):
        before = quiz.attempt.tiles
        quiz.shuffle()
        assert "".join(quiz.attempt.tiles) in {"AET", "ETA", "TAE"} - {"".join(before)}


def test_undoing_a_slip_marks_the_card_again(box):
    quiz = started(box, "zebra")
    quiz.guess("zerba zebra braze")
    assert quiz.undo() == "ZERBA"
    assert quiz.attempt.result.passed
    assert [(card.passed, card.failed) for card in box.cards()] == [(1, 0)]
    assert (box.stats().answers, quiz.summary().wrong) == (1, ())


def test_undo_goes_back_step_by_step_and_from_card_to_card(box):
    quiz = started(box, "zebra", "qi", new=2)
    before = box.cards()
    quiz.guess("zerba zebra")
    quiz.give_up()
    quiz.next_card()
    assert [quiz.undo() for _ in range(3)] == [None, "ZERBA", "ZEBRA"]
    assert (box.cards(), quiz.results, quiz.cards_left()) == (before, [], 2)
    with pytest.raises(CardboxError, match="nothing to undo"):
        quiz.undo()


@pytest.mark.parametrize("name", bundled_names("tiles"))
def test_every_tile_of_every_set_can_be_asked_and_typed(name):
    tiles = TileSet.load(name)
    words = [tiles.vowels[0] + tile for tile in tiles.alphabet]
    lexicon = Lexicon.from_words([*words, tiles.vowels[0]], tiles)
    for kind, asked in [("anagrams", words), ("hooks", tiles.vowels[:1])]:
        quiz = Quiz.from_words(asked, lexicon, kind=kind)
        while attempt := quiz.next_card():
            quiz.shuffle()
            quiz.hint()
            quiz.guess(" ".join(map(tiles.lower, attempt.card.answers)))
            assert quiz.attempt.result.passed
        assert quiz.summary().found == len(set(words))


def test_a_play_stands_only_if_every_word_does(small):
    assert judge(["zebra", "QI"], small).valid
    assert judge("zebra,qi at", small).valid
    assert judge("zebra zen", small) == judge("z?bra qi", small)
    assert not judge("zebra zen", small).valid
    with pytest.raises(WordError):
        judge(" , ", small)
    with pytest.raises(LimitError):
        judge("a" * 10_001, small)


def test_a_bundled_list_is_known_by_its_words(tmp_path, small):
    small.save(tmp_path / "english.dawg")
    load("common").save(tmp_path / "club.dawg")
    rulings = [judge("at", load(tmp_path / f"{name}.dawg")) for name in ("english", "club")]
    assert [(r.lexicon, r.bundled) for r in rulings] == [("english", False), ("club", True)]
