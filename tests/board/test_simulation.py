import os
import signal
import threading
import time
from collections import Counter
from dataclasses import replace
from statistics import fmean, stdev

import pytest

from dawg_solver import Lexicon, TileSet
from dawg_solver._core.analysis.playouts import Rollouts, Stop
from dawg_solver.board import Board, Game, GreedyPlayer, Leaves, Position
from dawg_solver.board.analysis import win_chance
from dawg_solver.board.analysis.advice import advise, appraise
from dawg_solver.board.analysis.race import Race
from dawg_solver.board.analysis.self_play import playouts_of
from dawg_solver.board.analysis.simulation import simulate
from dawg_solver.board.rules.board import filled_board
from dawg_solver.errors import BoardError, LeavesError, LimitError, MoveError, RackError


def turn_with(lexicon, bag_size, seed=1):
    """The board, rack and unseen tiles of a game, once its bag has no more than this."""
    game = Game(lexicon, seed=seed)
    while game.bag_size > bag_size:
        game.take_turn(GreedyPlayer().choose(game.situation))
    return game.board, game.situation.rack, game.position.unseen


@pytest.fixture(scope="module")
def midgame(english):
    return turn_with(english, 55)


class SplitMix:
    def __init__(self, state):
        self.state = state % 2**64

    def bits(self):
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    def below(self, limit):
        return (self.bits() >> 32) * limit >> 32


def naive_rollout(board, rack, unseen, advice, seed, deal, plies, table):
    """Player 0 draws from the front of the bag, and player 1 from the back."""
    chance, bag = SplitMix(SplitMix(SplitMix(seed).bits() + deal).bits()), sorted(unseen)
    for i in reversed(range(1, len(bag))):
        other = chance.below(i + 1)
        bag[i], bag[other] = bag[other], bag[i]
    bag.reverse()  # the mover's end is kept in front
    racks, bag = [list(rack), bag[:7]], bag[7:][::-1]
    spread, kept, scoreless, mover = 0, [0, 0], 0, 0
    score, leaves = board.lexicon.tiles.score, Leaves.load()
    for ply in range(100):
        board = board.play(advice.move) if advice.move else board
        drawn = 7 - len(advice.leave)
        racks[mover], bag = [*advice.leave, *bag[:drawn]], bag[drawn:]
        for tile in sorted(advice.exchange):
            bag.insert(0, tile)
            other = chance.below(len(bag))
            bag[0], bag[other] = bag[other], bag[0]
        kept[mover] = leaves[advice.leave] if drawn else 0
        spread += -advice.score if mover else advice.score
        scoreless = 0 if advice.score else scoreless + 1
        if not racks[mover] or scoreless == 6:
            spread += (1 if racks[mover] else 2) * (score(racks[1]) - score(racks[0]))
            return [(spread > 0) + (spread == 0) / 2, spread]
        mover, bag = 1 - mover, bag[::-1]
        if table and bag and ply >= plies:
            lead = (spread + kept[0] - kept[1]) * (-1 if mover else 1)
            return [abs(mover - table.win_chance(len(bag), lead))]
        outlook = {"bag_size": len(bag), "can_exchange": len(bag) >= 7}
        (advice,) = advise(board, racks[mover], **outlook, opponent=racks[1 - mover], top=1)
    raise AssertionError("the game did not end")


@pytest.mark.parametrize(
    ("bag_size", "plies"), [(86, 0), (60, 1), (60, 2), (19, 3), (19, None), (8, None)]
)
def test_rollouts_are_those_of_a_naive_game(english, bag_size, plies):
    board, rack, unseen = turn_with(english, bag_size, seed=bag_size)
    left = len(unseen) - 7
    every = advise(board, rack, bag_size=left, can_exchange=left >= 7, top=None)
    candidates = [*every[:3], *[advice for advice in every if advice.exchange][:2], every[-1]]
    table = None if plies is None else win_chance.bundled_table("english")
    rollouts = playouts_of(Rollouts, board, Leaves.load().compiled, Stop(), unseen)
    rollouts.set_turn(rack, [(c.move, c.leave) for c in candidates], 0, 0, plies or 0, table)
    for deal in range(6):
        results = rollouts.iterate(5, deal, tuple(range(len(candidates))))
        for number, advice in enumerate(candidates):
            expected = naive_rollout(board, rack, unseen, advice, 5, deal, plies, table)
            assert results[2 * number :][: len(expected)] == pytest.approx(expected)


def test_a_seed_gives_one_answer_on_any_number_of_threads(midgame):
    first, *others = [simulate(*midgame, iterations=70, seed=3, threads=n) for n in (1, 2, 5)]
    assert others == [first, first]
    assert simulate(*midgame, iterations=70, seed=4) != first
    board, rack, unseen = midgame
    assert simulate(board, rack[::-1], unseen[::-1], iterations=70, seed=3) == first


def test_the_candidates_are_the_best_by_equity_ranked_by_their_chance(midgame):
    board, rack, unseen = midgame
    rated = simulate(*midgame, top=20, iterations=100, seed=1)
    best = advise(board, rack, bag_size=len(unseen) - 7, can_exchange=True, top=20)
    assert Counter(map(str, rated)) == Counter(map(str, best))
    chances = [advice.win_chance for advice in rated]
    assert chances == sorted(chances, reverse=True)
    assert 0 < chances[-1] < chances[0] < 1
    assert rated[0].rollouts == 100 > rated[-1].rollouts


def test_standard_errors_tell_how_answers_vary(midgame):
    runs = [simulate(*midgame, top=1, iterations=30, seed=seed)[0] for seed in range(30)]
    for measure in ("win_chance", "mean_spread"):
        told = fmean(getattr(run, f"{measure}_error") for run in runs)
        assert stdev(getattr(run, measure) for run in runs) == pytest.approx(told, rel=0.4)


@pytest.mark.parametrize("bag_size", [55, 9])
def test_a_lead_raises_the_chance_and_the_spread(english, bag_size):
    turn = turn_with(english, bag_size)
    behind, ahead = (
        simulate(*turn, spread=spread, top=1, iterations=20, seed=1)[0] for spread in (-300, 300)
    )
    assert behind.win_chance < 0.05 < 0.95 < ahead.win_chance
    assert ahead.mean_spread - behind.mean_spread == pytest.approx(600)


def test_an_included_play_is_rated_to_the_end(midgame):
    board, rack, unseen = midgame
    passing = appraise(board, rack, (), bag_size=len(unseen) - 7)
    rated = simulate(*midgame, top=2, iterations=50, seed=1, include=[passing, passing])
    assert [(str(rated[-1]), rated[-1].rollouts), len(rated)] == [("pass", 50), 3]


def test_budgets(midgame):
    assert sum(advice.rollouts for advice in simulate(*midgame, work=300, seed=1)) <= 300
    assert {advice.rollouts for advice in simulate(*midgame, seconds=0)} == {2}
    assert {advice.rollouts for advice in simulate(*midgame, iterations=1)} == {1}
    assert simulate(*midgame, top=0) == []


def test_with_no_time_only_the_best_ten_and_those_included_are_rolled_out(midgame):
    board, rack, unseen = midgame
    passing = appraise(board, rack, (), bag_size=len(unseen) - 7)
    options = {"plies": 100, "seed": 1, "include": [passing]}
    hurried = simulate(*midgame, top=300, seconds=0, **options)
    assert hurried == simulate(*midgame, top=10, iterations=2, **options)


def test_ample_time_changes_no_answer(midgame):
    options = {"top": 25, "iterations": 40, "seed": 1}
    assert simulate(*midgame, seconds=600, **options) == simulate(*midgame, **options)


def test_the_layouts_own_rules_for_swaps_and_scoreless_turns_hold(english):
    board, _, unseen = turn_with(english, 5)
    bag_size = len(unseen) - 7

    def rated(unseen, after=0, **rules):
        ruled = filled_board(english, replace(board.layout, **rules), board.cells)
        return simulate(ruled, "VVWWCCQ", unseen, scoreless_turns=after, top=None, iterations=1)

    assert not any(advice.exchange for advice in rated(unseen))
    assert max(len(advice.exchange) for advice in rated(unseen, exchange_minimum=1)) == bag_size
    ending = rated("E" * 8, after=2, scoreless_turns=3)
    (passing,) = [advice for advice in ending if not advice.move]
    assert passing.mean_spread == 7 - 32


def test_a_dropped_candidate_keeps_its_gap_to_the_leader():
    race = Race(2)
    race.add([[0.9, 50, 0.8 + n % 2 / 100, 40] for n in range(16)])
    race.add([[0.1, -50]] * 16)
    assert race.running == (0,)
    leader, dropped = race.rating(0), race.rating(1)
    assert (leader.win_chance.mean, dropped.win_chance.mean) == pytest.approx((0.5, 0.405))
    assert (dropped.spread.mean, dropped.rollouts) == (-10, 16)


def test_in_a_game_that_is_won_anyway_the_spread_drops_candidates():
    race = Race(3)
    draws = [[1, 90, 1, 100 + n % 2, 1, 101 - n % 2] for n in range(32)]
    race.add(draws)
    assert race.running == (0, 1, 2)
    race.add(draws)
    assert race.running == (1, 2)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"iterations": 0}, LimitError),
        ({"iterations": 2.5}, TypeError),
        ({"seconds": float("nan")}, LimitError),
        ({"seconds": "1"}, TypeError),
        ({"threads": 0}, LimitError),
        ({"plies": -1}, LimitError),
        ({"top": 10**9}, LimitError),
        ({"seed": "x"}, TypeError),
        ({"include": ["8H AT"]}, TypeError),
        ({"leaves": "wwf"}, LeavesError),
    ],
)
def test_bad_options_are_refused(midgame, options, error):
    with pytest.raises(error):
        simulate(*midgame, **options)


def test_what_cannot_be_simulated_is_refused(midgame):
    board, rack, unseen = midgame
    with pytest.raises(BoardError, match="solve"):
        simulate(board, rack, unseen[:7])
    with pytest.raises(RackError, match="whole rack"):
        simulate(board, rack[:5], unseen)
    with pytest.raises(BoardError, match="game is over"):
        simulate(*midgame, scoreless_turns=6)
    opening = advise(Board(board.lexicon), rack, bag_size=86, can_exchange=False, top=1)
    with pytest.raises(MoveError):
        simulate(*midgame, include=opening)
    with pytest.raises(MoveError, match="too small"):
        simulate(board, rack, unseen[:9], include=[appraise(board, rack, rack, bag_size=9)])


def test_ctrl_c_ends_it_and_its_threads(midgame):
    def interrupt(done, total):
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(5)

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        simulate(*midgame, seconds=600, threads=3, progress=interrupt)
    assert threading.active_count() == before


def test_other_rules_get_a_table_of_their_own():
    tiles = TileSet([("A", 12, 1), ("T", 12, 2), ("E", 12, 1)], vowels="AE")
    lexicon = Lexicon.from_words(["at", "ta", "tea", "eat", "ate", "tee", "tat", "ae"], tiles)
    board, leaves = Board(lexicon), Leaves.train(lexicon, games=20)
    rough = win_chance.table_for(board, leaves, 0)
    table = win_chance.table_for(board, leaves)
    assert rough is not table is win_chance.table_for(board, leaves, 0)
    assert table.win_chance(20, 40) > 0.95 > win_chance.bundled_table("english").win_chance(20, 40)
    (best,) = simulate(board, "AAATTEE", tiles.bag[7:], top=1, iterations=9, leaves=leaves)
    assert 0 < best.win_chance < 1


def test_the_bundled_chances_come_true_in_other_games(english):
    table = win_chance.bundled_table("english")
    turns = win_chance.self_play_turns(Board(english), Leaves.load(), range(500), seed=99)[1]
    foretold = [(table.win_chance(left, lead), final > 0) for left, lead, final in turns]
    for fifth in range(5):
        chances, wins = zip(*(pair for pair in foretold if int(5 * pair[0]) == fifth), strict=True)
        assert fmean(wins) == pytest.approx(fmean(chances), abs=0.05)


@pytest.mark.parametrize("name", win_chance.BUNDLED)
def test_the_chance_rises_with_the_lead(name):
    table = win_chance.bundled_table(name)
    for left in (1, 7, 30, 80, 500):
        chances = [table.win_chance(left, lead) for lead in range(-600, 600, 7)]
        assert chances == sorted(chances)
        assert 0 < chances[0] < 0.01 < 0.99 < chances[-1] <= 1


def test_the_opponent_holds_the_tiles_that_are_known(english):
    position = Position(Board(english), racks=("AEKNOQR", ""))
    options = {"top": 1, "plies": 1, "iterations": 30, "seed": 1}
    good, some, bad = (
        position.simulate(opponent=known, **options)[0] for known in ("AEINST?", "?", "UUUVVWW")
    )
    assert good.mean_spread < some.mean_spread < bad.mean_spread
    assert good.mean_spread_error < some.mean_spread_error / 2
