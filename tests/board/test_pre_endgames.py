"""Pre-endgames against a plain search of every play, draw and reply, on small games."""

import json
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, count
from pathlib import Path

import pytest

from dawg_solver import Lexicon, TileSet
from dawg_solver.board import (
    Board,
    Game,
    GreedyPlayer,
    Layout,
    Leaves,
    MasterPlayer,
    Position,
    Situation,
    rank_moves,
)
from dawg_solver.board.analysis.draws import Ending
from dawg_solver.errors import BoardError, RackError

WORDS = "at ta as tas sat tax sax ax tat tats taxa xat sass"
LAYOUT = Layout(". . 2L . .\n. . . . 2W\n. . . . .\n3L . . . .", rack_size=2, bonus=3)


def small_position(seed, bag_size, tmp_path):
    chance = random.Random(seed)
    rest = chance.choices("AATSX", k=4 + bag_size)
    counts = Counter([*"TAT", *rest[1:]]) + Counter(rest[:1] * (seed % 3 > 0))
    rows = [(tile, counts[tile], value) for tile, value in zip("ASTX", (1, 2, 1, 8), strict=True)]
    tiles = TileSet(rows, blanks=int(seed % 3 == 0))
    board = Board(Lexicon.from_words(WORDS.split(), tiles), layout=LAYOUT)
    rack = ("?" if seed % 3 == 0 else rest[0]) + rest[1]
    (tmp_path / "leaves.csv").write_text("A,1\n")
    position = Position(
        board.play("3B TA").play("3B TAT"), racks=(rack, ""), scores=(chance.randint(-6, 6), 0)
    )
    return position, Leaves.load(tmp_path / "leaves.csv", tiles=tiles)


def without(tiles, taken):
    return tuple(sorted((Counter(tiles) - Counter(taken)).elements()))


@cache
def naive(board, rack, other, bag, passed):
    """The mover's gain, if both see the bag and any move empties it."""
    score = board.lexicon.tiles.score
    best = score(other) - score(rack) if passed else -naive(board, other, rack, bag, True)
    return max([best, *(after(board, move, rack, other, bag) for move in board.moves(rack))])


def after(board, move, rack, other, bag):
    if move is None:
        return -naive(board, other, rack, bag, True)
    if held := without(rack, move.spent()) + bag:
        return move.score - naive(board.play(move), other, held, (), False)
    return move.score + 2 * board.lexicon.tiles.score(other)


def naive_spreads(position, move):
    board, rack, unseen = position.board, tuple(position.racks[0]), position.unseen
    return [
        (bag, position.scores[0] + after(board, move, rack, without(unseen, bag), bag))
        for bag in combinations(unseen, position.bag_size)
    ]


@pytest.mark.parametrize("seed", range(12))
def test_every_draw_and_the_order_agree_with_a_naive_search(seed, tmp_path):
    position, leaves = small_position(seed, 1 + (seed >= 9), tmp_path)
    every = position.solve_pre_endgame(top=1000, leaves=leaves)
    for advice in every:
        assert advice.exact == (position.bag_size == 1 or (not advice.leave and bool(advice.move)))
        if advice.exact:
            spreads = naive_spreads(position, advice.move)
            assert {(d.tiles, d.spread): d.ways for d in advice.draws} == Counter(spreads)
            won = sum((spread > 0) + (spread >= 0) for _, spread in spreads)
            assert advice.win_chance == won / (2 * len(spreads))
        else:
            assert advice.win_chance < 1
            assert advice.win_chance_error > 0
    if position.bag_size == 1:
        assert len(every) == len(position.advise(top=None, leaves=leaves))
    figures = [(advice.win_chance, advice.mean_spread) for advice in every]
    best = position.solve_pre_endgame(top=2, leaves=leaves, threads=1 + seed % 2)
    assert [(a.win_chance, a.mean_spread) for a in best] == sorted(figures, reverse=True)[:2]


def wider_position(seed, bag_size=1):
    """Racks of three, one with a blank, so that plays transpose and a blank has several squares."""
    chance = random.Random(seed)
    rest = chance.choices("AATTSX", k=5 + bag_size)
    counts = Counter([*"TAT", *rest])
    rows = [(tile, counts[tile], value) for tile, value in zip("ASTX", (1, 2, 1, 8), strict=True)]
    layout = Layout(". . 2L .\n2W . . .\n. . . 3L", rack_size=3, bonus=5)
    board = Board(Lexicon.from_words(WORDS.split(), TileSet(rows, blanks=1)), layout=layout)
    rack = "".join(rest[:3] if seed % 2 else ["?", *rest[:2]])
    return Position(board.play("2B TAT"), racks=(rack, ""), scores=(chance.randint(-9, 3), 0))


def figures_of(spreads):
    won = sum((spread > 0) + (spread >= 0) for _, spread in spreads)
    return won / (2 * len(spreads)), sum(spread for _, spread in spreads) / len(spreads)


@pytest.mark.parametrize("seed", range(12))
def test_what_is_called_proven_is_true_under_any_budget(seed, monkeypatch):
    monkeypatch.setattr("dawg_solver.board.analysis.pre_endgame._FIRST_WORK", 1)
    position = wider_position(seed)  # its tiles have no leave values
    moves = [None, *position.board.moves(position.racks[0])]
    spreads = {move: naive_spreads(position, move) for move in moves}
    best = max(map(figures_of, spreads.values()))
    for work in (0, 300, 2000, 8000, None):
        found = position.solve_pre_endgame(top=1 + seed % 3, work=work, threads=2)
        for advice in found:
            assert not advice.unbeaten or figures_of(spreads[advice.move]) == best
            for draw in advice.draws:
                truth = dict(spreads[advice.move])[draw.tiles]
                result = "win" if truth > 0 else "loss" if truth else "tie"
                assert not draw.exact or draw.spread == truth
                assert not draw.proven or draw.result == result
    assert (found[0].win_chance, found[0].mean_spread, found[0].unbeaten) == (*best, True)
    assert all(advice.exact for advice in found)


@pytest.mark.parametrize(("turns", "spread"), [(0, 3 + 5 + 2 * 16), (1, 16 - 1), (2, 16 - 1)])
def test_a_move_that_scores_nothing_counts_towards_the_end_of_the_game(turns, spread):
    """The blank takes the only place of the X, and draws the S, for Ca and CaTS if time allows."""
    counts = {"A": (0, 1), "C": (1, 3), "H": (0, 4), "S": (1, 1), "T": (1, 1), "X": (2, 8)}
    tiles = TileSet([(tile, *row) for tile, row in counts.items()], blanks=3)
    lexicon = Lexicon.from_words(["ca", "cat", "cats", "ax", "ah"], tiles)
    layout = Layout(". . . . . .\n" * 3, start="C2", rack_size=2, bonus=0, scoreless_turns=3)
    board = Board(lexicon, layout=layout).play("2B Ca").play("2B CaT")
    position = Position(board, racks=("??", ""), scoreless_turns=turns)
    every = position.solve_pre_endgame(top=1000, opponent="XX")
    assert {str(each): each.mean_spread for each in every}["C2 ah"] == spread


def test_a_blank_is_tried_on_every_square_and_given_once(monkeypatch):
    tried = set()

    def noted(draw, spread, move):
        tried.add(move)
        return Ending(draw, spread, move)

    monkeypatch.setattr("dawg_solver.board.analysis.pre_endgame.Ending", noted)
    spared = 0
    for position in map(wider_position, range(0, 12, 2)):
        tried.clear()
        given = [a.move for a in position.solve_pre_endgame(top=1000, threads=1) if a.move]
        assert tried == set(position.board.moves(position.racks[0]))
        shapes = [(str(move).upper(), *sorted(move.spent())) for move in (*given, *tried)]
        assert len(set(shapes[: len(given)])) == len(given) == len(set(shapes))
        spared += len(tried) - len(given)
    assert spared


def test_rollouts_that_all_win_leave_some_doubt(last_tile):
    position = replace(last_tile.position, scores=(900, 0))
    (best,) = position.simulate(top=1, iterations=20, seed=1)
    assert (best.win_chance, best.win_chance_error) == (1, 1 / 21)


def test_an_included_play_is_solved_and_known_tiles_rule_out_draws(tmp_path):
    position, leaves = small_position(1, 1, tmp_path)
    worst = position.solve_pre_endgame(top=1000, leaves=leaves)[-1]
    assert position.solve_pre_endgame(top=0, include=[worst], leaves=leaves) == [worst]
    known = "".join(position.unseen[:2])
    (best,) = position.solve_pre_endgame(top=1, opponent=known, leaves=leaves)
    told = json.loads(json.dumps(best.to_dict()))
    assert [draw["tiles"] for draw in told["draws"]] == [[position.unseen[2]]]
    with pytest.raises(RackError, match="cannot hold"):
        position.solve_pre_endgame(opponent="??", leaves=leaves)


def test_with_no_time_estimates_are_not_called_proven(english, last_tile):
    position = Position(Board(english), racks=("RETAINS", ""))
    with pytest.raises(BoardError, match="1 or 2 tiles"):
        position.solve_pre_endgame()
    found = last_tile.position.solve_pre_endgame(top=3, seconds=0)
    assert len(found) == 3
    assert not any(advice.exact for advice in found)
    assert all(sum(draw.ways for draw in advice.draws) == 8 for advice in found)


@pytest.mark.parametrize("seed", range(4))
def test_advice_and_master_use_the_solver(seed, tmp_path):
    position, leaves = small_position(seed, 1, tmp_path)
    every = position.solve_pre_endgame(top=1000, leaves=leaves)
    figures = {str(each): (each.win_chance, each.mean_spread) for each in every}
    assert [e.unbeaten for e in every] == [f == max(figures.values()) for f in figures.values()]
    ranking = rank_moves(position, top=1, simulate=True, include=["pass"], leaves=leaves)
    best, (passed,) = ranking.advice[0], ranking.included
    assert (ranking.basis, ranking.exact) == ("pre-endgame", True)
    assert (passed.win_chance, passed.mean_spread) == figures["pass"]
    situation = Situation(
        board=position.board,
        rack=tuple(position.racks[0]),
        scores=position.scores,
        bag_size=1,
        can_exchange=False,
        scoreless_turns=0,
        random=random.Random(0),
    )
    chosen = MasterPlayer(leaves).choose(situation).move or "pass"
    assert figures[str(chosen)] == figures[str(best)] == max(figures.values())


@pytest.fixture(scope="module")
def last_tile(english):
    """A game with one tile in the bag."""
    for seed in count():
        game = Game(english, seed=seed)
        while game.bag_size > 1:
            game.take_turn(GreedyPlayer().choose(game.situation))
        if game.bag_size:
            break
    return game


def test_work_gives_the_same_answer_every_time(last_tile):
    first, second = (last_tile.position.solve_pre_endgame(work=5000, threads=n) for n in (1, 2))
    assert first == second
    assert not first[0].unbeaten


@pytest.mark.usefixtures("in_scratch")
def test_the_commands_show_no_estimate_as_certain(cli, last_tile, on_terminal, monkeypatch):
    monkeypatch.setattr("dawg_solver.board.play.ranking._PRE_ENDGAME_WORK", 0)
    advise = ["advise", last_tile.position.to_cgp(), "--simulate", "--seconds", 0, "--top", 1]
    result = cli(*advise)
    assert (result.lines[0].split("\t")[7], "not exact" in result.err) == ("nan", True)
    (told,) = json.loads(cli(*advise, "--opponent", last_tile.position.racks[1], "--json").out)[
        "advice"
    ]
    assert (told["exact"], len(told["draws"])) == (False, 1)
    Path("game.gcg").write_text(last_tile.to_gcg())
    assert "; wins ~" in cli("play", "--resume", "game.gcg", stdin="hint\n").out
    on_terminal()
    assert all(part in cli(*advise).out for part in (" ~", "in the bag"))
    assert "~99.9%" in cli(*advise, "--scores", "900/0").out
