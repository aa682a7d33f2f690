"""What a review, a hint and a ranking make of a turn."""

import json
import pickle
from dataclasses import replace

import pytest

from dawg_solver import Lexicon, TileSet
from dawg_solver.board import (
    Board,
    ExpertPlayer,
    Game,
    GreedyPlayer,
    Layout,
    Position,
    missed_bingos,
    rank_moves,
    read_gcg,
    review_game,
    summarize_players,
)
from dawg_solver.errors import BoardError, LeavesError, LimitError, MoveError

OPENING = ">ann: AEKNOQR 8D KRONA +28 28\n"
TILES = TileSet([("A", 5, 1), ("T", 4, 1), ("E", 3, 2), ("X", 1, 8)], blanks=0)
WORDS = ["at", "ta", "ax", "ex", "et", "te", "ae", "tax", "tea", "eat", "ate", "axe", "teat"]
SEVEN_TILES = Lexicon.from_words(
    ["at", "ax"], TileSet([("A", 4, 1), ("T", 2, 1), ("X", 1, 8)], blanks=0)
)
SMALL = Layout("\n".join([". 2L . . . 2W ."] * 7), rack_size=3, bonus=5)


def played(game, player):
    while not game.is_over:
        game.take_turn(player.choose(game.situation))
    return game


def small_review(text, **options):
    lexicon = Lexicon.from_words(WORDS, tiles=TILES)
    return review_game(read_gcg(text), lexicon, layout=SMALL, tiles=TILES, **options)


def small_game(seed):
    return played(
        Game(Lexicon.from_words(WORDS, tiles=TILES), seed=seed, layout=SMALL), GreedyPlayer()
    )


def naive_value(board, rack, other, move, passed):
    """What the mover gains in spread by this move or pass, under best play after it."""
    leave, score = list(rack), move.score if move else 0
    for placed in move.placed if move else ():
        leave.remove(placed.tile)
    if not leave:
        return score + 2 * TILES.score(other)
    if passed and not move:
        return TILES.score(other) - TILES.score(rack)
    board = board.play(move) if move else board
    replies = [*board.moves(other), None]
    return score - max(naive_value(board, other, leave, reply, not move) for reply in replies)


def test_an_expert_loses_no_equity(english):
    game = Game(english, seed=3)
    while game.bag_size > 7:
        game.take_turn(ExpertPlayer().choose(game.situation))
    turns = review_game(read_gcg(game.to_gcg()), english, top=2)
    assert {(turn.basis, turn.equity_lost, len(turn.advice)) for turn in turns} == {
        ("equity", 0, 2)
    }
    assert any(turn.points_left for turn in turns)
    assert turns[-1].scores == game.scores
    assert pickle.loads(pickle.dumps(turns[-1])) == turns[-1]


def test_the_loss_is_the_gap_in_the_whole_ranking(english):
    record = read_gcg(f"{OPENING}>bo: CEIRSTU E7 C.UISE +16 16\n>ann: EQUVVWW -VVW +0 28")
    for turn, deed in zip(review_game(record, english)[1:], ["E7 CRUISE", "swap VVW"], strict=True):
        every = record.position(english, turn=turn.number).advise(top=None)
        own = next(advice for advice in every if str(advice) == deed)
        assert turn.advice == tuple(every[:5])
        assert turn.equity_lost == pytest.approx(every[0].equity - own.equity)


def test_a_tie_is_no_mistake(english):
    across, down = (
        review_game(read_gcg(f">a: AEINRST {square} RETAINS +66 66"), english)[0]
        for square in ("8D", "H4")
    )
    assert across.equity_lost == down.equity_lost
    best = across.advised.move
    mirrored = f"{chr(64 + int(best.square[:-1]))}{ord(best.square[-1]) - 64}"
    (turn,) = review_game(read_gcg(f">a: AEINRST {mirrored} {best.word} +66 66"), english)
    assert (turn.equity_lost, turn.played != turn.advised.move) == (0, True)


def test_an_endgame_gets_its_true_loss():
    losses = []
    for seed in range(8):
        game = small_game(seed)
        turns = small_review(game.to_gcg())
        for turn, before in zip(turns[1:], turns, strict=False):
            if turn.basis == "endgame" and before.played and len(turn.rack) + len(turn.unseen) < 6:
                board, rack = turn.board, tuple(turn.rack)
                options = [*board.moves(rack), None]
                values = {
                    move: naive_value(board, rack, turn.unseen, move, False) for move in options
                }
                assert (turn.exact, turn.advised.equity) == (True, max(values.values()))
                assert turn.equity_lost == max(values.values()) - values[turn.played]
                losses.append(turn.equity_lost)
    assert len(losses) > 6
    assert 0 in losses
    assert max(losses) > 0


def test_a_short_rack_is_whole_only_once_the_bag_has_run_out():
    text = small_game(0).to_gcg()
    turns = small_review(text)
    assert all(turn.whole_rack for turn in turns)
    assert len(turns[-1].rack) < 3
    (turn,) = small_review(">a: AT 4D AT +2 2")
    assert (turn.whole_rack, turn.advised, turn.equity_lost) == (False, None, None)


def test_a_lost_challenge_after_the_end_is_not_judged():
    game = next(game for game in map(small_game, range(20)) if not all(game.racks))
    *lines, out = game.to_gcg().splitlines()
    loser = game.to_move
    passed = f">{game.names[loser]}: {''.join(game.racks[loser])} - +0 {game.turns[-2].total}"
    turn = small_review("\n".join([*lines, passed, out]))[-1]
    assert (turn.kind, turn.whole_rack, turn.equity_lost) == ("pass", True, None)


def test_a_withdrawn_play_counts_as_a_pass(english):
    phony = ">bo: CEIRSTU E7 C.UIST +16 16\n>bo: CEIRSTU -- -16 0"
    withdrawn = review_game(read_gcg(OPENING + phony), english)[1]
    passed = review_game(read_gcg(f"{OPENING}>bo: CEIRSTU - +0 0"), english)[1]
    assert (withdrawn.equity_lost, withdrawn.scores) == (passed.equity_lost, (28, 0))


def test_running_scores_take_in_challenges_but_not_the_end(english):
    record = read_gcg(f"{OPENING}>ann: (challenge) +5 33\n>bo: - +0 0\n>bo: (time) -10 -10")
    assert [turn.scores for turn in review_game(record, english, top=0)] == [(33, 0), (33, 0)]


def test_a_summary_counts_only_what_is_known(english):
    text = f"{OPENING}>bo: CEIRSTU -3 +0 0\n>ann: AT 7E AT +7 35\n>bo: CEIRSTU - +0 0"
    turns = review_game(read_gcg(text), english)
    ann, bo = summarize_players(turns)
    assert (ann.turns, ann.known_turns, ann.judged_turns) == (2, 1, 1)
    assert (bo.known_turns, bo.judged_turns, bo.missed_bingos) == (2, 1, 2)
    assert bo.mean_equity_lost == bo.equity_lost == turns[3].equity_lost
    assert sorted(missed_bingos(turns)) == sorted(
        {*turns[1].missed_bingos, *turns[3].missed_bingos}
    )


def test_a_simulation_does_not_peek_and_rates_what_was_played(english, monkeypatch):
    monkeypatch.setattr("dawg_solver.board.play.ranking._ITERATIONS", 6)
    first, second = (
        review_game(
            read_gcg(f">a: AEKNOQR 8G ON +4 4\n>b: {rack} - +0 0"),
            english,
            player="a",
            simulate=True,
        )
        for rack in ("CEIRSTU", "VVWWZXJ")
    )
    assert first == second
    assert (first[0].basis, str(first[0].appraisal), first[0].appraisal.rollouts) == (
        "simulation",
        "8G ON",
        6,
    )
    assert first[0].win_chance_lost > 0


def test_without_leave_values_only_rankings_refuse():
    game = Game(Lexicon.from_words(WORDS, tiles=TILES), seed=1, layout=SMALL)
    hint = game.hint(top=2)
    assert (hint.basis, hint.advice[0].move) == ("score", game.board.best_move(game.racks[0]))
    with pytest.raises(LeavesError, match="--train"):
        rank_moves(game.position)
    with pytest.raises(LeavesError):
        game.hint(leaves="english")


def test_a_ranking_of_an_endgame():
    game = next(game for game in map(small_game, range(20)) if not all(game.racks))
    with pytest.raises(MoveError, match="over"):
        game.hint()
    with pytest.raises(BoardError, match="over"):
        rank_moves(game.position)
    game.undo()
    ranking = rank_moves(game.position, top=3)
    assert (ranking, ranking.basis, ranking.estimated) == (game.hint(), "endgame", ())
    doubted = replace(ranking, estimated=ranking.advice[1:]).to_dict()
    assert [each["exact"] for each in doubted["advice"]][:2] == [True, False]
    assert json.loads(json.dumps(doubted)) == doubted


def test_limits(english):
    with pytest.raises(LimitError):
        rank_moves(Position(Board(english), racks=("A", "")), top=0)
    with pytest.raises(LimitError):
        Game(english).hint(top=0)
    with pytest.raises(LimitError):
        review_game(read_gcg(OPENING), english, top=-1)


def test_a_phony_that_stayed_is_simulated_too(english):
    record = read_gcg(">a: AEKNOQR 8D QRANKOE +110 110")
    (turn,) = review_game(record, english, simulate=True, seconds=0, top=3)
    assert (turn.invalid_words, str(turn.appraisal)) == (("QRANKOE",), "8D QRANKOE")
    assert turn.appraisal.win_chance > turn.advised.win_chance
    assert [not each.move or each.move.word in english for each in turn.advice] == [True] * 3


def test_a_phony_is_not_advised_in_a_pre_endgame():
    record = read_gcg(">a: ATX 4D ATX +25 25")
    options = {"layout": SMALL, "tiles": SEVEN_TILES.tiles, "simulate": True, "top": 1}
    (turn,) = review_game(record, SEVEN_TILES, **options)
    assert (turn.basis, turn.is_best, turn.advised.move.word) == ("pre-endgame", False, "AT")


def test_options_that_a_method_leaves_unused_are_named(english):
    def notes(position, **options):
        return rank_moves(position, top=1, **options).notes

    opening = Position(Board(english), racks=("AEKNOQR", ""))
    assert notes(opening) == notes(opening, simulate=True, iterations=2, plies=1) == ()
    assert notes(opening, iterations=5, plies=3) == (
        "without `simulate=True` there is no use for `plies=` or `iterations=`",
    )
    late = Position(Board(SEVEN_TILES, layout=SMALL), racks=("TAX", ""))
    for position in (late, replace(late, board=late.board.play("4D AT"))):
        assert notes(position, simulate=True, candidates=2) == (
            "this position is solved, not simulated, so there is no use for `candidates=`",
        )
