"""Store an object of every public type with a release, and what that release says of each.

Run it once, with the release's own Python: `python -P make.py` writes `pickles-VERSION.zip`.
"""

import dataclasses
import enum
import json
import pickle
import tempfile
import warnings
import zipfile
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import dawg_solver
from dawg_solver import Lexicon, TileSet, Trie, board
from dawg_solver.puzzles import queens

HERE = Path(__file__).parent
NOW = datetime(2040, 1, 1, tzinfo=UTC)
WORDS = (
    "aa ab act acts ad ae at ate ba bat bats be beat beats best cab cat cats east eat eats "
    "retains retinas sat sea seat set state tab tabs taste tea teas"
)
RECORD = """#player1 ann Ann Lee
#player2 bo Bo
#title A sample
>ann: AEINRST 8G TEA +6 6
#note A bingo was there.
>bo: ABCQSTT -QT +0 0
>ann: AINRSTT 9F TAT +11 17
>ann: AINRSTT -- -11 6
>bo: ABCSTT? G6 CA.s +6 6
>ann: AINRSTT - +0 6
>bo: AB I7 B. +7 13
#rack1 AINRSTT
#rack2 ABEEOTU
"""


def facts(value, depth=3):
    """A value as JSON: its public attributes, if it is no plain value."""
    if isinstance(value, enum.Enum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Lexicon | Trie):
        return {"()": list(value)}
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Sequence) and (isinstance(value, tuple) or not hasattr(value, "_fields")):
        return [facts(item, depth) for item in value]
    if hasattr(value, "items") and len(value) < 100:
        return {"[]": {str(key): facts(item, depth) for key, item in value.items()}}
    found = {name: getattr(value, name) for name in dir(value) if depth and name[0] != "_"}
    return {name: facts(item, depth - 1) for name, item in found.items() if not callable(item)}


def play_on(game):
    while not game.is_over:
        game.take_turn(board.GreedyPlayer().choose(game.situation))
    return [game.scores, [line for line in game.to_gcg().splitlines() if line[:1] == ">"]]


def choose(player):
    cats = Lexicon.from_words(WORDS.split())
    return player.choose(board.Game(cats, seed=3).situation).move is not None


def answer(quiz):
    return [quiz.guess("act"), quiz.give_up(), quiz.results[0].missed, quiz.next_card().tiles]


def ask_lexicon(it):
    found = [it.words("tacs?"), it.search("?a*"), it.hooks("at"), it.tiles, it.summary]
    return [*found, [it.note(word) for word in it]]


# What is asked of an object besides its attributes, by the first word of its name.
QUESTIONS = {
    "lexicon": ask_lexicon,
    "ranked": lambda it: [[it.weight(w), it.spellings(w)] for w in it] + it.complete("ca"),
    "tiles": lambda it: [it.split("chac?"), it.score("chaca"), it.alphagram("chaca")],
    "trie": lambda it: [it.add("zebra"), it.discard("zen"), it.with_prefix("z"), it.compile()],
    "layout": lambda it: [it.premium("A1"), it.premium("C2")],
    "board": lambda it: [it.moves("se?")[:20], it.play(it.best_move("se?")).placed],
    "position": lambda it: it.to_cgp().split()[:4],
    "situation": lambda it: [it.random.random(), board.GreedyPlayer().choose(it)],
    "game": play_on,
    "player": choose,
    "record": lambda it: [
        (turn.rack, turn.score) for turn in board.review_game(it, Lexicon.from_words(WORDS.split()))
    ],
    "leaves": lambda it: [it["A"], it["?A"], it["AB"]],
    "cube": lambda it: [it.free_cells(), it.attacker(queens.Cell(2, 2, 2))],
    "error": str,
    "quiz": answer,
}


def observe(name, value):
    """The attributes of an object, and then its answers."""
    ask = QUESTIONS.get(name.split()[0], lambda it: None)
    return [facts(value), facts(ask(value))]


def caught(call, *arguments):
    try:
        call(*arguments)
    except dawg_solver.DawgSolverError as error:
        return error
    raise AssertionError(call)


def started(lexicon, turns, **options):
    game = board.Game(lexicon, seed=5, **options)
    for _ in range(turns):
        game.take_turn(board.GreedyPlayer().choose(game.situation))
    return game


def objects_of_1_0(folder):
    lexicon = Lexicon.from_words(WORDS.split())
    (folder / "noted.txt").write_text("cat\ta small feline\nact\ta deed\nr2d2\ta robot\n")
    with warnings.catch_warnings(action="ignore"):
        noted = Lexicon.from_file(folder / "noted.txt", keep_notes=True)
    layout = board.Layout.load(HERE.parent / "layout-1.toml")
    played = board.Board(lexicon).play("8G CAT")
    game, record = started(lexicon, 4), board.read_gcg(RECORD)
    result = board.play_game(lexicon, [board.GreedyPlayer(), board.CasualPlayer()], 5)
    errors = [getattr(dawg_solver, name) for name in dawg_solver.__all__]
    errors = [each for each in errors if isinstance(each, type) and issubclass(each, Exception)]
    return {
        "lexicon": lexicon,
        "lexicon with notes": noted,
        "lexicon in Spanish": Lexicon.from_words(["chacal", "llama", "año"], tiles="spanish"),
        "summary": noted.summary,
        "tiles": TileSet.load("spanish"),
        "tiles of one's own": TileSet([("A", 3, 1), ("C", 2, 3), ("CH", 1, 5)], name="own"),
        "scored": lexicon.scored("ac?"),
        "hooks": lexicon.hooks("at"),
        "trie": Trie(["café", "zen"]),
        "trie with tiles": Trie(["chacal", "zen"], tiles="spanish"),
        "layout": board.Layout.load("wwf"),
        "layout of one's own": layout,
        "premium": layout.premium("A1"),
        "board": played,
        "board that is empty": board.Board(lexicon, layout=layout),
        "move": played.best_move("se?"),
        "moves": played.moves("se"),
        "placed": played.placed,
        "position": game.position,
        "game": game,
        "game not begun": started(lexicon, 0, names=["a", "b"], layout=layout),
        "situation": started(lexicon, 1).situation,
        "choice": board.Choice(exchange=("E", "Q")),
        "result": result,
        "player greedy": board.GreedyPlayer(),
        "player casual": board.CasualPlayer(tries=5000),
        "record": record,
        "record of a game": board.read_gcg(game.to_gcg()),
        "review": board.review_game(record, lexicon),
        "cube": queens.Cube(3, [(1, 1, 1)]),
        "best": queens.find_best(queens.Cube(2)),
        "error in a word": caught(Lexicon.from_words, ["r2d2"]),
        "error in a pattern": caught(lexicon.search, "a[b"),
        "error in a record": caught(board.read_gcg, "#player1 a a\nno"),
        **{f"error {each.__name__}": each("no") for each in errors},
    }


def objects_of_1_1(folder):
    from dawg_solver import study

    lexicon = Lexicon.from_words(WORDS.split())
    weights = {"café": 5.5, "Cat": 2.25, "can't": 7, "cant": 1, "cab": 3}
    ranked = Lexicon.from_words(weights, weights=weights, keep_spelling=True)
    small = TileSet([("A", 6, 1), ("B", 2, 3), ("E", 4, 1), ("S", 2, 1), ("T", 4, 1)], blanks=1)
    position = board.read_cgp("15/" * 7 + "6CAT6/" + "15/" * 6 + "15 AEINRST/ 0/10 0", lexicon)
    ending = board.Game(Lexicon.from_words(["at", "ate", "bat", "sat", "tea"], tiles=small), seed=1)
    while ending.bag_size:
        ending.take_turn(board.GreedyPlayer().choose(ending.situation))
    resumed = board.Game.resume(board.read_gcg(started(lexicon, 2).to_gcg()), lexicon)
    resumed.take_turn(None)
    quiz = study.Quiz.from_words(["cat", "bat"], lexicon, seed=1)
    quiz.next_card()
    hooks = study.Quiz.from_words(["at", "cat"], lexicon, kind="hooks", seed=1)
    hooks.next_card()
    finished = study.Quiz.from_words(["cat"], lexicon, seed=1)
    finished.next_card()
    guess = finished.guess("cat")
    finished.give_up()
    with study.Cardbox(folder / "box.sqlite", lexicon) as box:
        box.add(["cat", "bat"])
        card = next(iter(box.cards()))
        marked, stats = box.answer(card, ["cat", "tac"], now=NOW), box.stats(now=NOW)
    terms = board.Leaves.load(HERE.parent / "leaves-1.toml")
    return {
        "ranked": ranked,
        "suggestions": ranked.similar("cat"),
        "grid": lexicon.grid_paths("ca/ts"),
        "layout with rules": dataclasses.replace(
            board.Layout.load("standard"), scoreless_turns=4, exchange_minimum=2
        ),
        "leaves bundled": board.Leaves.load(),
        "leaves of terms": terms,
        "leaves of a table": board.Leaves.load(HERE.parent / "leaves-1.csv"),
        "leaves of KLV2": board.Leaves.load(HERE.parent / "leaves-1.klv2"),
        "advice": position.advise(top=3),
        "simulation": position.simulate(top=2, iterations=8, seed=1),
        "endgame": ending.position.solve(),
        "ranking": board.rank_moves(position, top=2),
        "game resumed": resumed,
        "player expert": board.ExpertPlayer(),
        "player master": board.MasterPlayer(iterations=4),
        "match": board.play_match(lexicon, [board.GreedyPlayer()] * 2, 2, seed=1, workers=1),
        "summaries": board.summarize_players(board.review_game(board.read_gcg(RECORD), lexicon)),
        "card": card,
        "marked": marked,
        "stats": stats,
        "quiz": quiz,
        "quiz of hooks": hooks,
        "attempt": finished.attempt,
        "guess": guess,
        "totals": finished.summary(),
        "ruling": study.judge(["cat", "tac"], lexicon),
    }


if __name__ == "__main__":
    version = dawg_solver.__version__.rpartition(".")[0]
    with tempfile.TemporaryDirectory() as folder:
        objects = objects_of_1_0(Path(folder))
        if version != "1.0":
            objects |= objects_of_1_1(Path(folder))
    pickles = {name: pickle.dumps(value) for name, value in objects.items()}
    answers = {name: observe(name, pickle.loads(data)) for name, data in pickles.items()}
    with zipfile.ZipFile(HERE / f"pickles-{version}.zip", "x", zipfile.ZIP_LZMA) as stored:
        stored.writestr("answers.json", json.dumps(answers))
        for name, data in pickles.items():
            stored.writestr(name, data)
