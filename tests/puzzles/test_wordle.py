import json
import random
from collections import Counter
from math import log2

import pytest
from naive import random_case, texts

from dawg_solver import Lexicon, LimitError, PatternError, PuzzleError, TileSet
from dawg_solver.puzzles import wordle
from dawg_solver.puzzles.wordle import best_guesses, clue, remaining_answers


@pytest.mark.parametrize(
    ("guess", "answer", "colours"),
    [
        ("speed", "abide", "bbyby"),
        ("SPEED", "erase", "ybyyb"),
        ("geese", "those", "bbbgg"),
        ("allee", "label", "yyygb"),
        ("cafe\u0301", "FACÉ", "ygyg"),
    ],
)
def test_clue(guess, answer, colours):
    assert clue(guess, answer) == colours


def test_a_clue_has_a_colour_for_each_tile():
    assert clue("chico", "coche", tiles="spanish") == "ybyy"
    with pytest.raises(PuzzleError, match="5 tiles, but the answer has 4"):
        clue("speed", "abid")


def naive_bits(guess, answers, tiles):
    sizes = Counter(clue(guess, answer, tiles=tiles) for answer in answers).values()
    return sum(size / len(answers) * log2(len(answers) / size) for size in sizes)


def keeps_to(word, guess, colours, tiles):
    word, marked = tiles.split(word), list(zip(tiles.split(guess), colours, strict=True))
    greens = all(word[i] == tile for i, (tile, colour) in enumerate(marked) if colour == "g")
    return greens and Counter(tile for tile, colour in marked if colour != "b") <= Counter(word)


@pytest.mark.parametrize("seed", range(30))
def test_guesses_agree_with_naive_code(seed):
    rng = random.Random(seed)
    tiles, letters, _ = random_case(rng)
    length = rng.choice([1, 2, 5, 5, 6, 10, 11, 17])
    spelled = {tiles.split("".join(rng.choices(letters, k=length))) for _ in range(40)}
    length = len(min(spelled))
    words = sorted(texts(word for word in spelled if len(word) == length))
    answers = rng.sample(words, len(words) // 2 + 1)
    lexicon = Lexicon.from_words(words[2:], tiles)
    for tried in ([], [rng.choice(words)]):
        clues = {guess: clue(guess, answers[0], tiles=tiles) for guess in tried}
        left = {a for a in answers if all(clue(g, a, tiles=tiles) == c for g, c in clues.items())}
        assert set(remaining_answers(lexicon, clues, answers=answers)) == left
        for hard in (False, True):
            found = best_guesses(lexicon, clues, answers=answers, hard=hard, top=None)
            known = {*lexicon, *answers}
            kept = {w for w in known if all(keeps_to(w, *c, tiles) for c in clues.items())}
            assert sorted(guess.word for guess in found) == sorted(kept if hard else known)
            for word, bits, possible in found:
                assert bits == pytest.approx(naive_bits(word, left, tiles))
                assert possible == (word in left)
            order = [(round(guess.bits, 9), guess.possible) for guess in found]
            assert order == sorted(order, reverse=True)


def test_the_best_openers(english):
    answers = english.search(length=5)[::9]
    for word, bits, _ in best_guesses(english, answers=answers, top=None)[::1000]:
        assert bits == pytest.approx(naive_bits(word, answers, None))
    assert best_guesses(english, top=1)[0].word == "TARES"


@pytest.mark.parametrize("hard", [False, True])
def test_an_answer_that_is_ruled_out_may_be_the_best_guess(hard):
    answers, others = ["bat", "cat", "hat", "bch"], Lexicon.from_words(["sat"], "english")
    [best] = best_guesses(others, {"sat": "bgg"}, answers=answers, hard=hard, top=1)
    assert (best.word, best.possible) == (("BAT", True) if hard else ("BCH", False))


def test_ties_go_to_answers_and_then_to_heavy_words():
    lexicon = Lexicon.from_words(["ab", "cb", "ad", "cd"], "english", weights={"cb": 2, "cd": 1})
    found = best_guesses(lexicon, iter([("xb", "bg")]))
    assert [guess.word for guess in found] == ["CB", "AB", "CD", "AD"]
    assert remaining_answers(lexicon, answers=["ab", "cd"]) == ["CD", "AB"]


def test_refusals(english, monkeypatch):
    assert best_guesses(english, {"zzzzz": "ggggb"}) == []
    with pytest.raises(PuzzleError, match="length=6"):
        best_guesses(english, {"crane": "bbbbb"}, length=6)
    with pytest.raises(PatternError, match="5 tiles but 4 colours"):
        best_guesses(english, {"crane": "bbbb"})
    with pytest.raises(TypeError):
        best_guesses(english, answers="crane")
    monkeypatch.setattr(wordle, "MAX_PAIRS", 1000)
    with pytest.raises(LimitError, match="give a clue"):
        best_guesses(english)


def test_the_command(cli, tmp_path, on_terminal):
    (tmp_path / "answers.txt").write_text("batch\ncatch\nhatch\nmatch\n")
    puzzle = ["wordle", "--answers", tmp_path / "answers.txt", "--clue", "watch:bgggg"]
    result = cli(*puzzle, "--top", 1)
    assert (result.status, result.out.split("\t")[1:]) == (0, ["2.000", "no\n"])
    assert result.err.startswith("4 possible answers: ")
    record = json.loads(cli(*puzzle, "--hard", "--json").out)
    assert (record["remaining"], record["guesses"][0]["possible"]) == (4, True)
    assert cli(*puzzle, "--clue", "patch:ggggg").status == 1
    assert "--length 4" in cli(*puzzle, "--length", 4).err
    on_terminal()
    lines = cli(*puzzle, "--hard").lines
    assert "4 possible answers" in lines[0]
    assert sorted(lines[1].split()) == ["BATCH", "CATCH", "HATCH", "MATCH"]
    assert "possible" in lines[3]


def test_hard_mode_binds_no_place_that_was_only_deduced():
    tiles = TileSet([("A", 1, 1), ("B", 1, 1)])
    lexicon = Lexicon.from_words(["aab", "aba", "baa", "abb"], tiles)
    found = best_guesses(lexicon, {"aab": "gyy"}, hard=True)
    assert {guess.word for guess in found} == {"ABA", "AAB"}


def test_a_list_of_answers_keeps_its_own_weights(cli, tmp_path):
    (tmp_path / "answers.txt").write_text("THERE;10\nCRANE;90\nSLATE;50\n")
    result = cli("wordle", "--answers", tmp_path / "answers.txt", "--json")
    assert json.loads(result.out)["likeliest"] == ["CRANE", "SLATE", "THERE"]


def test_a_terminal_shows_no_guess_that_tells_nothing(cli, on_terminal):
    on_terminal()
    assert len(cli("wordle", "--clue", "crane:ggggg").lines) == 4
