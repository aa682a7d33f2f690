"""The rules of a game, and the computer players."""

import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

import dawg_solver
from dawg_solver import Lexicon, TileSet
from dawg_solver.board import (
    Board,
    CasualPlayer,
    Choice,
    Game,
    GreedyPlayer,
    Layout,
    play_game,
    read_cgp,
    read_gcg,
    review_game,
)
from dawg_solver.errors import BoardError, GameRecordError, LimitError, MoveError

GREEDY, CASUAL = GreedyPlayer(), CasualPlayer(tries=20)
pytestmark = pytest.mark.filterwarnings("ignore::dawg_solver.errors.MismatchWarning")


@pytest.fixture(scope="module")
def lexicon():
    return dawg_solver.load()


def only_as(count, *, value=1):
    return Lexicon.from_words(["a" * 7, "aa"], tiles=TileSet([("A", count, value)]))


@pytest.mark.parametrize(
    ("players", "layout"),
    [((GREEDY, CASUAL), "standard"), ((CASUAL, GREEDY, CASUAL), "wwf"), ((GREEDY,) * 4, "super")],
)
def test_a_game_keeps_the_rules(lexicon, players, layout):
    game = Game(lexicon, list("abcd")[: len(players)], seed=3, layout=layout)
    board, points = Board(lexicon, layout=layout), Counter()
    tiles = TileSet.load("english" if layout == "standard" else layout)
    while not game.is_over:
        turn = game.take_turn(players[game.to_move].choose(game.situation))
        if turn.move:
            points[turn.player] += board.score(turn.move, rack=turn.rack)
            board = board.play(turn.move)
        seen = Counter("?" if tile.blank else tile.tile for tile in board.placed)
        seen += Counter(tile for rack in game.racks for tile in rack)
        assert seen <= Counter(tiles.bag)
        assert seen.total() + game.bag_size == len(tiles.bag)
        assert not game.bag_size or {len(rack) for rack in game.racks} == {7}
        assert turn.total == points[turn.player]
    left = [tiles.score(rack) for rack in game.racks]
    gains = [0 if rack else sum(left) for rack in game.racks]
    assert game.scores == tuple(points[i] - left[i] + gains[i] for i in range(len(players)))
    assert read_cgp(game.position.to_cgp(), lexicon).board == board


def test_going_out():
    result = play_game(only_as(14), [GREEDY, GREEDY], 1)
    assert (result.scores, result.adjustments, result.winners) == ((73, -7), (7, -7), (0,))
    assert result.names == ("greedy1", "greedy2")


def test_six_scoreless_turns_end_the_game():
    game = Game(only_as(40), seed=1)
    for choice in (None, None, "8H AA", None, Choice(exchange="aa"), None, None, None):
        game.take_turn(choice)
    with pytest.raises(MoveError, match="not over"):
        game.result()
    game.take_turn(Choice())
    assert game.result().scores == (4 - 7, -7)
    with pytest.raises(MoveError, match="is over"):
        game.take_turn(None)


def test_a_play_for_no_points_is_scoreless():
    game = Game(only_as(40, value=0))
    game.take_turn("8H AA")
    assert game.situation.scoreless_turns == 1


def test_an_exchange_needs_seven_in_the_bag():
    assert Game(only_as(21)).take_turn(Choice(exchange="a")).exchanged == ("A",)
    with pytest.raises(MoveError, match="7 or more tiles in the bag, which has 6"):
        Game(only_as(20)).take_turn(Choice(exchange="a"))


@pytest.mark.parametrize("choice", ["1A AA", Choice(exchange="?"), Choice("8H AA", exchange="a")])
def test_an_illegal_choice_changes_nothing(choice):
    game = Game(only_as(30))
    before = game.position
    with pytest.raises(MoveError):
        game.take_turn(choice)
    assert (game.position, game.turns, game.bag_size) == (before, (), 16)


def test_tables_that_cannot_be_set():
    for names in ("a", "abcde"):
        with pytest.raises(BoardError, match="two to four"):
            Game(only_as(99), list(names))
    with pytest.raises(BoardError, match="13 tiles cannot fill 2 racks"):
        Game(only_as(13))
    with pytest.raises(GameRecordError, match="two players"):
        Game(only_as(99), list("abc")).to_gcg()
    with pytest.raises(TypeError, match="choose"):
        play_game(only_as(99), ["greedy", "casual"])
    with pytest.raises(LimitError):
        CasualPlayer(tries=-1)


def test_only_a_turn_changes_a_game(lexicon):
    for name in ("board", "names", "seed", "turns"):
        with pytest.raises(AttributeError):
            setattr(Game(lexicon), name, None)
    with pytest.raises(TypeError, match="not one str"):
        Game(lexicon, "ann")


def test_a_users_player(lexicon):
    class Meek:
        def choose(self, situation):
            moves = situation.board.moves(situation.rack)
            return moves[-1] if moves else None

    result = play_game(lexicon, [Meek(), GREEDY], 1)
    assert (result.names, result.winners) == (("Meek", "greedy"), (1,))


def test_casual_gives_up():
    wordless = Lexicon.from_words([], tiles="english")
    result = play_game(wordless, [CasualPlayer(tries=9), GREEDY], 1)
    assert [(bool(turn.exchanged), turn.tries) for turn in result.turns] == [
        (True, 9),
        (True, None),
    ] * 3


def test_more_tries_play_better_but_never_beat_the_best(lexicon):
    game, totals = Game(lexicon, seed=2), Counter()
    for _ in range(10):
        best = GREEDY.choose(game.situation).move
        for tries in (2, 100):
            move = CasualPlayer(tries=tries).choose(game.situation).move
            totals[tries] += move.score if move else 0
        totals["best"] += game.take_turn(best).score
    assert 0 < totals[2] < totals[100] < totals["best"]


@pytest.mark.parametrize(
    "executor", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=get_context("spawn"))]
)
def test_any_executor_gives_the_serial_results(lexicon, executor):
    play = partial(play_game, lexicon, [GREEDY, CasualPlayer(tries=5)])
    serial = list(map(play, range(3)))
    with executor(2) as pool:
        assert list(pool.map(play, range(3))) == serial
    assert len({result.turns for result in serial}) == 3
    assert len(pickle.dumps(serial[0])) < 4000


def test_an_unseeded_game_can_be_replayed(lexicon):
    result = play_game(lexicon, [GREEDY, GREEDY])
    assert play_game(lexicon, [GREEDY, GREEDY], result.seed) == result


@pytest.mark.parametrize(
    "alphabet", [["A", "C", "CH", "H"], ["ね", "こ", "あ"], ["A", "L", "L·L", "Ç"]]
)
@pytest.mark.parametrize("layout", ["standard", "wwf"])
def test_a_saved_game_replays_exactly(alphabet, layout):
    tiles = TileSet([(tile, 8, value) for value, tile in enumerate(alphabet, 1)], blanks=6)
    words = [a + b + c for a in alphabet for b in alphabet for c in ("", *alphabet[:2])]
    lexicon = Lexicon.from_words(words, tiles=tiles)
    game = Game(lexicon, ["Ann Lee", "b:c"], seed=1, layout=layout)
    game.take_turn(Choice(exchange=game.racks[0][1:6]))
    while not game.is_over:
        assert game.to_gcg().count("#rack") == game.to_gcg().count(f"#rack{game.to_move + 1}") == 1
        game.take_turn(CASUAL.choose(game.situation))
    record = read_gcg(game.to_gcg())
    assert record.players == {"Ann_Lee": "Ann Lee", "b_c": "b:c"}
    assert sorted(event.total for event in record.events[-2:]) == sorted(game.scores)
    for review, turn in zip(review_game(record, lexicon), game.turns, strict=True):
        assert (review.played, review.recorded_score) == (turn.move, turn.score)
        assert Counter(tiles.split(review.rack)) == Counter(turn.rack)


def test_nobody_exchanges_more_tiles_than_the_bag_has():
    tiles = TileSet([("A", 8, 1), ("B", 8, 3)], blanks=0)
    lexicon = Lexicon.from_words(["a" * 9], tiles)
    layout = Layout(Layout.load().squares, exchange_minimum=1)
    game = Game(lexicon, seed=1, layout=layout)
    with pytest.raises(MoveError, match="only 2 to draw"):
        game.take_turn(Choice(exchange=game.situation.rack[:3]))
    result = play_game(lexicon, [GreedyPlayer(), CasualPlayer(tries=1)], 1, layout=layout)
    assert {len(turn.rack) for turn in result.turns} == {7}
    assert {len(turn.exchanged) for turn in result.turns} <= {1, 2}
