"""A file that names its tiles is never scored with others unasked."""

import pytest

from dawg_solver import Lexicon, TileSet
from dawg_solver.board import Game, read_cgp, read_gcg, review_game
from dawg_solver.errors import TileSetError

ENGLISH = Lexicon.from_words(["krona", "café"])
FRENCH = ENGLISH.with_tiles("french")
CGP = "15/" * 14 + "15 AKNOR/ 0/0 0"


def score_of_position(name, lexicon, **options):
    return read_cgp(f"{CGP} ld {name};", lexicon, **options).board.score("8D KRONA")


def score_of_record(name, lexicon, **options):
    record = read_gcg(f"#tile-distribution {name}\n>a: AKNOR 8D KRONA +0 0")
    return review_game(record, lexicon, **options)[0].score


@pytest.mark.parametrize("score", [score_of_position, score_of_record])
def test_the_named_tiles_must_fit_or_be_overruled(score):
    assert score("English", ENGLISH) == score("english_super", ENGLISH) == 28
    assert score("french", FRENCH) == score("french", ENGLISH, tiles="french") == 48
    assert score("french", ENGLISH, tiles=ENGLISH.tiles) == 28
    for name, lexicon in (("french", ENGLISH), ("english", FRENCH), ("norsk", ENGLISH)):
        with pytest.raises(TileSetError, match=f"{name}.*tiles="):
            score(name, lexicon)


@pytest.mark.parametrize("name", ["english", "French", "my club; 2"])
def test_what_is_written_names_only_its_own_tiles(name):
    lexicon = Lexicon.from_words(["aa"], tiles=TileSet([("A", 20, 7)], name=name))
    game = Game(lexicon)
    game.take_turn("8H AA")
    cgp, record = game.position.to_cgp(), read_gcg(game.to_gcg())
    assert read_cgp(cgp, lexicon).board == game.board
    assert review_game(record, lexicon)[0].score == 28
    for other in (ENGLISH, FRENCH):
        with pytest.raises(TileSetError):
            read_cgp(cgp, other)
        with pytest.raises(TileSetError):
            review_game(record, other)


def test_an_overruled_name_is_not_written_back():
    assert read_cgp(CGP, ENGLISH).to_cgp() == CGP
    assert read_cgp(f"{CGP} ld english;", FRENCH, tiles="wwf").to_cgp() == f"{CGP} ld wwf; bdn wwf;"
