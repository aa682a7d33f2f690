"""Work for other processes, which cannot import a test module by its name."""

from dawg_solver.board import Board


def ask_everything(lexicon, rack):
    start = rack[0].strip("?")
    return (
        lexicon.words(rack),
        lexicon.anagrams(rack),
        lexicon.best(rack),
        lexicon.with_prefix(start, limit=50),
        lexicon[lexicon.index("zebra") - 1],
        lexicon.search(f"{start}*z?"),
        lexicon.hooks("care"),
        Board(lexicon).best_move(rack[:7]),
    )


class Cheat:
    def choose(self, situation):
        return "1A ZZZ"
