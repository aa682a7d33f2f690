"""Small random games, with tiles, premiums and leave values of every kind."""

import random
from itertools import combinations_with_replacement

from dawg_solver import Lexicon, TileSet
from dawg_solver.board import Board, Layout
from dawg_solver.board.analysis.leaves import Leaves

SYLLABLES = [chr(0x4E00 + i) for i in range(255)]
# Each is an alphabet, and the few of its tiles that are used, so that words cross often.
ALPHABETS = {
    "latin": ("ABCDE", "ABCDE"),
    "digraphs": (["A", "C", "CH", "H", "L·L"], ["A", "C", "CH", "H", "L·L"]),
    "32 tiles": (SYLLABLES[:32], [SYLLABLES[i] for i in (0, 15, 30, 31)]),
    "255 tiles": (SYLLABLES, [SYLLABLES[i] for i in (0, 62, 63, 254)]),
}


class SmallGame:
    def __init__(self, kind, seed):
        self.chance = chance = random.Random(f"{kind} {seed}")
        alphabet, self.used = ALPHABETS[kind]
        rows = [(tile, 9 * (tile in self.used), chance.choice([0, 1, 3, 9])) for tile in alphabet]
        self.tiles = TileSet(rows, blanks=9, vowels=self.used[:2])
        lengths = [chance.randint(2, 9) for _ in range(90)] + [2, 3] * 6
        self.words = ["".join(chance.choices(self.used, k=length)) for length in lengths]
        height, width = chance.randint(4, 10), chance.randint(4, 10)
        premiums = [*"......", "2L", "3L", "2W", "3W", "4W"]
        self.layout = Layout(
            "\n".join(" ".join(chance.choices(premiums, k=width)) for _ in range(height)),
            start=f"{chr(65 + chance.randrange(width))}{chance.randint(1, height)}",
            rack_size=chance.choice([3, 5, 7, 7, 8]),
            bonus=chance.choice([0, 50]),
        )

    def empty_board(self, index="never"):
        """With the index "now", its searches use the word map wherever they can."""
        lexicon = Lexicon.from_words(self.words, tiles=self.tiles, index=index)
        return Board(lexicon, layout=self.layout)

    def rack(self):
        size = self.chance.choice([self.layout.rack_size] * 2 + [self.chance.randint(1, 3)])
        return tuple(self.chance.choices([*self.used, "?"], k=size))

    def moves(self, turns=8):
        board, moves = self.empty_board(), []
        for _ in range(turns):
            if found := board.moves(self.rack()):
                moves.append(self.chance.choice(found))
                board = board.play(moves[-1])
        assert moves
        return moves

    def leaves(self, folder):
        """Coarse values, so that many plays tie."""
        names = ["?", *(tile if len(tile) == 1 else f"[{tile}]" for tile in self.used)]
        lines = [
            f"{''.join(leave)},{self.chance.randint(-12, 12) * 2.5}\n"
            for size in range(1, self.layout.rack_size)
            for leave in combinations_with_replacement(names, size)
        ]
        (folder / "leaves.csv").write_text("".join(lines), encoding="utf-8")
        return Leaves.load(folder / "leaves.csv", tiles=self.tiles)
