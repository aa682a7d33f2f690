"""The page of a game, as text."""

import os
import re

import pytest

from dawg_solver import load
from dawg_solver.board import Game, GreedyPlayer, read_gcg, review_game
from dawg_solver.errors import GameRecordError
from dawg_solver.report import html_report
from dawg_solver.report.chart import chart_of


def spreads(page):
    return [int(spread) for spread in re.findall(r"Spread ([-+]\d+)</title>", page)]


def test_the_chart_follows_the_chosen_player(game):
    assert spreads(html_report(*game)) == [8, -25, -25, -25, -14, -14]
    assert spreads(html_report(*game, player="BO")) == [-8, 25, 25, 25, 14, 14]


def test_some_of_the_turns_make_a_page_too(game):
    record, turns = game
    page = html_report(record, [turn for turn in turns if turn.player == "bo"])
    assert re.findall(r'data-address="(.+?)"', page) == ["turn-2", "turn-4", "end"]


def test_nothing_comes_from_outside_and_text_stays_text(game):
    page = html_report(*game)
    assert not re.search(r"https?:|url\(|@import|<img|<b>One", page)
    assert page.count("</script>") == 1
    assert "{{ 7 * 7 }} &amp;amp;" in page


def test_stray_bytes_and_controls_are_replaced(tmp_path):
    words = tmp_path / os.fsdecode(b"caf\xe9.txt")
    words.write_text("at\n")
    record = read_gcg(">ann: AT 8G AT +4 4\n#note a\x1b[2Jb\n")
    page = html_report(record, review_game(record, load(words))).encode()
    assert all(text.encode() in page for text in ("caf\ufffd", "a\ufffd[2Jb"))


def test_a_bonus_and_the_description_are_told(game):
    record = read_gcg(
        "#description Round <3>\n>ann: AT 8G AT +4 4\n>ann: (challenge) +5 9\n>bo: Z - +0 0\n"
    )
    page = html_report(record, review_game(record, game[1][0].board.lexicon))
    told = ["+5 for <bdi>ann" in step for step in page.split("data-address=")[1:]]
    assert told == [True, False, False]
    assert "Round &lt;3&gt;" in page


def test_the_costliest_turns_come_worst_first(game):
    listed = html_report(*game).partition("Costliest turns")[2].partition("<h2>")[0]
    losses = [game[1][int(number) - 1].equity_lost for number in re.findall(r"#turn-(\d+)", listed)]
    costly = [turn.equity_lost for turn in game[1] if (turn.equity_lost or 0) >= 10]
    assert len(costly) > 1
    assert losses == sorted(costly, reverse=True)


def test_a_review_without_advice_shows_what_was_played(game):
    record, turns = game
    page = html_report(record, review_game(record, turns[0].board.lexicon, top=0))
    assert re.findall(r'"choice played" aria-pressed="false">([^<\n]+)', page) == [
        *("8G RAIN", "I6 QUIZ", "9I ZOO", "swap VVWW", "9I ZiT")
    ]


def test_what_makes_no_page_is_refused(game):
    record, turns = game
    with pytest.raises(GameRecordError, match="no turn"):
        html_report(record, [])
    with pytest.raises(GameRecordError, match="no player 'cy'"):
        html_report(record, turns, player="cy")
    with pytest.raises(GameRecordError, match="not those of this record"):
        html_report(read_gcg(">x: AT 8G AT +4 4\n"), turns)
    with pytest.raises(TypeError):
        html_report("game.gcg", turns)


@pytest.mark.parametrize("values", [[0], [0, 0, 0], [-3, -400], [75, -20, 10**18]])
def test_the_chart_holds_any_game(values):
    chart = chart_of(values)
    assert all(0 < x < 100 and 0 < y < chart.height for x, y in chart.points)
    assert 1 <= len(chart.grid) <= 5
    assert (0, chart.origin[1]) in chart.grid


def test_an_endgame_value_that_is_not_proven_is_marked(english, monkeypatch):
    game = Game(english, seed=1)
    while game.bag_size:
        game.take_turn(GreedyPlayer().choose(game.situation))
    game.take_turn(None)
    record = read_gcg(game.to_gcg())
    monkeypatch.setattr("dawg_solver.board.play.ranking._WORK", 0)
    *_, turn = review_game(record, english, top=2)
    values = re.findall(r"<td>(~?)[-+][0-9]+</td>", html_report(record, [turn]))
    assert values[0] == "~"
    assert [bool(mark) for mark in values] == [
        each in turn.estimated for each in (*turn.advice, turn.appraisal)
    ]
