import pytest

from dawg_solver import Lexicon
from dawg_solver.board import read_gcg, review_game

HOSTILE = """</script><img src=x onerror="document.title='run'"> {{ 7 * 7 }} &amp;"""
RECORD = f"""#player1 ann Ann <b>One</b>
#player2 bo Bo
#title {HOSTILE}
#note before the game
>ann: AEINRST 8G RAIN +8 8
#note {HOSTILE}
>bo: IQUVVWZ I6 QU.Z +33 33
>ann: EGOOSTU 9I .OO +14 22
>ann: EGOOSTU -- -14 8
>bo: AIOVVWW -VVWW +0 33
>ann: 9I .iT +11 19
"""


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def game():
    """A record and its review: a missed bingo, a withdrawn play, an exchange, an unknown rack."""
    lexicon = Lexicon.from_words(
        ["retains", "nastier", "rain", "quiz", "at", "zit", "zoa", "rains"]
    )
    record = read_gcg(RECORD)
    return record, review_game(record, lexicon)
