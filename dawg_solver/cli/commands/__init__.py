"""The table of commands.

Each names a module of this package that defines `configure_NAME(parser)` and `run_NAME(args)`.
"""

_GROUPS = {
    "Look up words": {
        "words": ("lookup", "every word that a rack can make, highest score first"),
        "best": ("lookup", "the highest-scoring words of a rack"),
        "anagram": ("lookup", "the words that use every tile of a rack"),
        "bingo": ("lookup", "the words of a given length that hold a whole rack"),
        "prefix": ("lookup", "the words that start with some letters"),
        "check": ("check", "whether words are in the lexicon"),
        "search": ("search", "the words that match a pattern or filters"),
        "hooks": ("search", "the tiles that go before or after words"),
        "phrases": ("phrases", "the anagrams of a text in several words"),
        "draw": ("lookup", "draw random racks and find their best words"),
    },
    "Complete, correct and scan text": {
        "complete": ("suggestions", "the likeliest words that start with some letters"),
        "similar": ("suggestions", "the words that are nearly like a word: did you mean"),
        "find": ("texts", "the words that stand in a text, with their offsets"),
        "split": ("texts", "cut a text without spaces into its likeliest words"),
    },
    "Build, import and export lexicons": {
        "build": ("build", "compile word lists to a lexicon or a key set"),
        "info": ("info", "facts about a lexicon"),
        "export": ("export", "write a lexicon as text, CSV, KWG or a Graphviz graph"),
        "diff": ("diff", "the words that one lexicon has and another lacks"),
    },
    "Play and analyse games": {
        "serve": ("serve", "open a page to find words, set up a board and play"),
        "moves": ("moves", "every legal move of a rack on a board"),
        "advise": ("advise", "the strongest moves: by equity, by simulation, or solved"),
        "play": ("play", "play a game, or watch computers play"),
        "review": ("review", "the equity lost and the bingos missed in recorded games"),
        "leaves": ("leaves", "what the tiles kept on a rack are worth, and training"),
    },
    "Study": {
        "cards": ("cards", "keep a cardbox: add, list, stats, remove, import, export"),
        "quiz": ("quiz", "be asked the cards that are due, or the words of a list"),
        "judge": ("judge", "rule on a challenge: one verdict for the whole play"),
    },
    "Solve puzzles": {
        "crossword": ("crossword", "fill a crossword grid, or list the words that fit one slot"),
        "wordle": ("wordle", "the Wordle guesses that tell most, from the clues so far"),
        "boggle": ("boggle", "the words of a Boggle grid, with their points"),
        "date": ("dates", "decode CYYMMDD date codes"),
        "emails": ("emails", "sort email addresses by domain"),
        "queens": ("queens", "place queens in a cube so that none attacks another"),
    },
    "Set up the shell": {
        "completion": ("completion", "a script that completes commands in bash or zsh"),
    },
}

COMMANDS = {name: command for group in _GROUPS.values() for name, command in group.items()}


def overview() -> str:
    """The text of `dawg-solver --help`."""
    lines = ["usage: dawg-solver COMMAND [ARGUMENT...] [OPTION...]"]
    for title, group in _GROUPS.items():
        lines += ["", f"{title}:", *(f"  {name:12}{text}" for name, (_, text) in group.items())]
    lines += ["", "examples:", "  dawg-solver bingo rotane 7", '  dawg-solver words "retain?"']
    return "\n".join([*lines, "", "Each command has its own --help. --version shows the release."])
