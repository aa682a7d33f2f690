"""The endgame solver against a plain minimax, on small random games of every kind."""

import _thread
import json
import random
import threading
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from dawg_solver import Lexicon, TileSet
from dawg_solver.board import (
    Board,
    Endgame,
    Game,
    GreedyPlayer,
    Layout,
    Position,
    rank_moves,
    read_cgp,
)
from dawg_solver.errors import BoardError, LimitError, MoveError

SYLLABLES = [chr(0x4E00 + i) for i in range(255)]
# Each is an alphabet, and the few of its tiles that are used, so that words cross often.
ALPHABETS = {
    "latin": ("ABCDE", "ABCDE"),
    "digraphs": (["A", "C", "E", "NY", "L·L"], ["A", "C", "E", "NY", "L·L"]),
    "255 tiles": (SYLLABLES, [SYLLABLES[i] for i in (0, 61, 62, 63, 254)]),
}
# The opponent cannot play the Q, so there is time to place the tiles one by one in any order.
LONG = "15/" * 7 + "3KRONA7" + "/15" * 7, "AEIRST?", "Q"


def spent(placed):
    return ["?" if tile.blank else tile.tile for tile in placed]


def without(rack, move):
    return tuple(sorted((Counter(rack) - Counter(spent(move.placed))).elements()))


@cache
def naive_values(board, rack, other, left):
    """What each move, and the pass, is worth in a game that `left` more scoreless turns end."""
    score = board.lexicon.tiles.score
    values = {None: -naive_value(board, other, rack, left - 1)}
    for move in board.moves(rack):
        values[move] = move.score + 2 * score(other)
        if leave := without(rack, move):
            after = board.layout.scoreless_turns if move.score else left - 1
            values[move] = move.score - naive_value(board.play(move), other, leave, after)
    return values


def naive_value(board, rack, other, left):
    score = board.lexicon.tiles.score
    if not left:
        return score(other) - score(rack)
    return max(naive_values(board, rack, other, left).values())


def turns_left(position):
    return position.board.layout.scoreless_turns - position.scoreless_turns


def after_pass(board, rack, other, left):
    """A second pass ends the game, unless a move that keeps a tile could score 0 instead."""
    stalls = any(not m.score and without(r, m) for r in (rack, other) for m in board.moves(r))
    return left - 1 if stalls else min(left - 1, 1)


def values_of(position):
    board, other, left = position.board, position.unseen, turns_left(position)
    rack = board.lexicon.tiles.split(position.racks[0])
    values = naive_values(board, rack, other, left)
    passed = -naive_value(board, other, rack, after_pass(board, rack, other, left))
    assert max(values.values()) == max((values | {None: passed}).values())
    return values | {None: passed}


def outcome(position, line):
    """What a line gains, if it is legal and ends the game with its last move."""
    board, score = position.board, position.board.lexicon.tiles.score
    rack, other = board.lexicon.tiles.split(position.racks[0]), position.unseen
    value, sign, left = 0, 1, turns_left(position)
    for count, move in enumerate(line, 1):
        if move:
            assert board.check(move, rack=rack) == move
            board, rack, value = board.play(move), without(rack, move), value + sign * move.score
            left = board.layout.scoreless_turns if move.score else left - 1
        else:
            left = after_pass(board, rack, other, left)
        if not (rack and left):
            assert count == len(line)
            return value + sign * (score(other) - score(rack) if rack else 2 * score(other))
        rack, other, sign = other, rack, -sign
    raise AssertionError("the line stops short of the end")


def endgame_on(board, rack, other, **options):
    """The position, with a tile set that holds these tiles and no more."""
    tiles = board.lexicon.tiles
    counts = Counter([*spent(board.placed), *rack, *other])
    rows = [(tile, counts[tile], value) for tile, value in tiles.values.items()]
    tiles = TileSet(rows, blanks=counts["?"])
    cells = Position(board).to_cgp().split()[0]
    board = read_cgp(cells, board.lexicon, layout=board.layout, tiles=tiles).board
    return Position(board, racks=(tiles.join(rack), ""), **options)


def random_endgame(chance, alphabet, used, sizes=None, points=(0, 1, 1, 3, 10)):
    tiles = TileSet([(tile, 5, chance.choice(points)) for tile in alphabet], blanks=2)
    words = ["".join(chance.choices(used, k=k)) for k in [2, 2, 3, 3, 3, 4, 4, 5] * 3]
    rows, columns = chance.randint(3, 5), chance.randint(3, 5)
    premiums = [".", ".", ".", "2L", "3L", "2W", "3W"]
    squares = "\n".join(" ".join(chance.choices(premiums, k=columns)) for _ in range(rows))
    rules = {"bonus": chance.choice([0, 20]), "scoreless_turns": chance.choice([2, 3, 6])}
    layout = Layout(squares, rack_size=max(sizes or [3]), **rules)
    board = Board(Lexicon.from_words(words, tiles=tiles), layout=layout)
    for _ in range(chance.choice([0, 1, 2, 2, 3, 3])):
        if moves := board.moves([*chance.choices(used, k=2), "?"]):
            board = board.play(chance.choice(moves))
    sizes = sizes or [chance.randint(1, 3), chance.randint(1, 3)]
    rack, other = (chance.choices([*used * 3, "?"], k=size) for size in sizes)
    return endgame_on(board, rack, other, scoreless_turns=chance.randrange(layout.scoreless_turns))


def long_endgame(english):
    rows, rack, other = LONG
    return endgame_on(read_cgp(rows, english).board, rack, other)


@pytest.mark.parametrize(
    ("kind", "points"), [*((kind, (0, 1, 1, 3, 10)) for kind in ALPHABETS), ("latin", (0, 0, 4))]
)
def test_every_move_has_the_value_that_minimax_gives(kind, points):
    chance = random.Random(kind)
    for _ in range(25):
        position = random_endgame(chance, *ALPHABETS[kind], points=points)
        rack = position.board.lexicon.tiles.split(position.racks[0])
        values = values_of(position)
        best = position.solve()
        assert (best.value, best.exact) == (max(values.values()), True)

        def shape(move, rack=rack):
            return move and (tuple((t.square, t.tile) for t in move.placed), without(rack, move))

        shapes = {shape(move): values[move] for move in sorted(values, key=values.get)}
        every = position.solve_moves(top=1000)
        assert {shape(each.line[0]): each.value for each in every} == shapes
        assert [each.value for each in every] == sorted(shapes.values(), reverse=True)
        for first in (None, chance.choice(list(values))):
            forced = position.solve(first=first)
            assert (forced.value, forced.line[0]) == (values[first], first)
            every.append(forced)
        for each in (best, *every):
            assert (outcome(position, each.line), each.exact) == (each.value, True)
        naive_values.cache_clear()


def test_long_endgames_have_the_value_that_minimax_gives():
    """These outlast the estimates, and so are proven by the search that has no horizon."""
    chance = random.Random(1)
    for _ in range(6):
        position = random_endgame(chance, *ALPHABETS["latin"], sizes=(4, 3))
        values, best = values_of(position), position.solve()
        assert best.value == max(values.values()) == outcome(position, best.line)
        naive_values.cache_clear()


def small_endgame(rack, other, **options):
    lexicon = Lexicon.from_words(["cat", "cats", "scat", "ax"])
    board = Board(lexicon, layout=Layout(". . . . .\n" * 3, rack_size=3, bonus=0))
    return endgame_on(board.play("2B CAT"), rack, other, **options)


def test_a_pass_ends_the_game_only_on_the_last_scoreless_turn():
    """Ahead on tiles, the mover would gladly end it, but any earlier the opponent goes out."""
    assert small_endgame("U", "X", scoreless_turns=4).solve().value == -11
    last = small_endgame("U", "X", scoreless_turns=5).solve()
    assert (last.value, last.line) == (7, (None,))


def test_a_move_that_scores_nothing_is_a_scoreless_turn():
    """The blank takes the X's only place. Then the S goes out, if the game lasts so long."""
    layout = Layout(". . . . .\n" * 3, rack_size=3, bonus=0, scoreless_turns=3)
    board = Board(Lexicon.from_words(["cat", "cats", "ax", "ah"]), layout=layout).play("2B CaT")
    positions = [endgame_on(board, "S?", "X", scoreless_turns=turns) for turns in range(3)]
    assert [each.solve(first="C2 ah").value for each in positions] == [5 + 16, 8 - 1, 8 - 1]
    assert [each.solve().value for each in positions] == [21, 7, 7]


def test_a_first_move_need_not_be_a_word_but_must_be_on_the_rack():
    position = small_endgame("SU", "X")
    assert position.solve(first="2B CATU").value == 6 - 9 - 2
    with pytest.raises(MoveError, match="not on the rack"):
        position.solve(first="2B CATE")


@pytest.mark.parametrize("budget", [{"work": 0}, {"work": 300}, {"seconds": 0}, {"seconds": 0.02}])
def test_a_spent_budget_gives_a_whole_line_that_is_not_exact(english, budget):
    position = long_endgame(english)
    found = position.solve_moves(top=2, **budget)
    assert [each.exact for each in found] == [False, False]
    assert found[0].value >= found[1].value
    assert found[0].line[0] != found[1].line[0]
    assert outcome(position, found[0].line) > 0
    if "work" in budget:
        assert position.solve(**budget) == found[0]


def test_a_move_is_called_the_proven_best_only_if_it_is(english):
    """With little work a later move may be proven, and overtake a first that is only estimated."""
    for seed in range(25):
        game = Game(english, seed=seed)
        while not game.is_over:
            position = game.position
            for work in () if game.bag_size else (0, 300):
                best = position.solve_moves(top=4, work=work)[0]
                assert not best.exact or position.solve(work=work).exact
            game.take_turn(GreedyPlayer().choose(game.situation))


def test_an_included_estimate_does_not_overtake_the_proven_best(monkeypatch):
    hopeful = Endgame(value=99, line=(None,), exact=False)
    monkeypatch.setattr(Position, "solve", lambda *_, **__: hopeful)
    ranking = rank_moves(small_endgame("S", "X"), top=1, include=["pass"])
    assert [(bool(each.move), each.equity) for each in ranking.advice] == [(True, 22), (False, 22)]


def test_with_no_time_only_ten_moves_are_estimated(english):
    position = long_endgame(english)
    found = position.solve_moves(top=300, seconds=0)
    assert len({each.line[0] for each in found}) == 10
    assert len({each.line[0] for each in position.solve_moves(top=12, work=0)}) == 12


def test_ctrl_c_ends_one_long_call_which_lets_other_threads_run(english):
    position = long_endgame(english)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        position.solve()  # would take years


def test_an_endgame_turns_into_json():
    told = json.loads(json.dumps(small_endgame("U", "X").solve().to_dict()))
    assert (told["value"], told["exact"], told["line"][0]) == (-11, True, None)
    assert told["line"][1]["word"] == "AX"


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"racks": ("", "")}, "no rack"),
        ({"racks": ("S", "Z")}, "1 Z .the set has 0"),
        ({"racks": ("SUX", "")}, "game is over"),
        ({"scoreless_turns": 6}, "game is over"),
        ({"racks": ("S", "U", "X"), "scores": (0, 0, 0)}, "two players"),
    ],
)
def test_what_is_no_endgame_is_refused(changes, reason):
    with pytest.raises(BoardError, match=reason):
        replace(small_endgame("SU", "X"), **changes).solve()


def test_a_bag_with_tiles_is_refused(english):
    with pytest.raises(BoardError, match="88 tiles are unseen"):
        read_cgp(f"{LONG[0]} AEIRST?/Q", english).solve()


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"seconds": -1}, LimitError),
        ({"seconds": float("nan")}, LimitError),
        ({"work": -1}, LimitError),
        ({"top": -1}, LimitError),
        ({"seconds": "1"}, TypeError),
        ({"work": 1.5}, TypeError),
        ({"top": 1.5}, TypeError),
    ],
)
def test_bad_options_are_refused(options, error):
    with pytest.raises(error):
        small_endgame("S", "X").solve_moves(**options)


def test_scores_too_large_to_add_up_are_refused():
    lexicon = Lexicon.from_words(["aaaaaaa"], tiles=TileSet([("A", 8, 999)]))
    board = Board(lexicon, layout=Layout(("4W " * 7 + "\n") * 2))
    with pytest.raises(LimitError, match="10,000,000"):
        Position(board, racks=("AAAAAAA", "A")).solve()
