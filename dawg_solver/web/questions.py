"""What each route may be asked, with its limits. `/openapi.json` is made from these.

Fields are named as the options of the commands are. None of them can name a file.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

MOST_SECONDS = 300  # that an analysis may be asked to take

Text = Annotated[str, Field(max_length=1000)]
Count = Annotated[int, Field(ge=0, lt=10**18)]
Positive = Annotated[int, Field(ge=1, le=1000)]
Seconds = Annotated[float, Field(ge=0, le=MOST_SECONDS)]
Seed = Annotated[int, Field(gt=-(10**30), lt=10**30)]
Score = Annotated[int, Field(gt=-(10**9), lt=10**9)]
Names = Annotated[list[Annotated[str, Field(max_length=100)]], Field(min_length=2, max_length=2)]
BundledLexicon = Literal["english", "moby", "common", "modern", "offensive"]
BundledLayout = Literal["standard", "super", "wwf"]
Computer = Literal["casual", "greedy", "expert", "master"]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Filtered(Question):
    contains: Text | None = Field(None, description="Tiles that a word must hold")
    without: Text | None = Field(None, description="Tiles that it must not hold")
    only: Text | None = Field(None, description="The tiles that it may hold")
    min_weight: float | None = None
    max_weight: float | None = None
    in_: list[BundledLexicon] = Field([], alias="in", max_length=5)
    not_in: list[BundledLexicon] = Field([], max_length=5)
    top: Count | None = Field(None, description="List at most so many")
    skip: Count = Field(0, description="Leave out the first so many")


class Lengths(Question):
    length: Count | None = None
    min_length: Count | None = None
    max_length: Count | None = None


class Ordered(Filtered):
    sort: Literal["alpha", "length", "score", "probability", "weight"] | None = None
    bag_blanks: Count = Field(2, description="Blanks that a draw may use, for probability")
    hooks: bool = Field(False, description="Give each word its `front` and `back` hooks")


class Listing(Ordered):
    alphagrams: bool = False
    rank: bool = False
    notes: bool = False
    spelled: bool = False


class Counted(Listing):
    count: bool = Field(False, description="Give only the number of words")


class Anagram(Counted):
    rack: Text = Field(description="Tiles, with ? for a blank and [aei] for one of several")


class Words(Anagram, Lengths):
    pass


class Bingo(Anagram):
    length: Count | None = None
    through: Text | None = Field(None, description="Also use one of these board tiles")
    by_tile: bool = Field(False, description="Say which tiles were `added` to the rack")


class Prefix(Counted, Lengths):
    prefix: Text


class Search(Counted, Lengths):
    pattern: Text = Field("*", description="With ? for a tile, * for a run, @, # and classes")
    rack: Text | None = Field(None, description="Supplies the tiles that the pattern leaves open")
    shape: Text | None = None
    vowels: str | None = Field(None, pattern=r"^[0-9]{1,3}(-[0-9]{1,3})?$")
    clue: list[Text] = Field([], max_length=20, description="A Wordle guess, as crane:byybg")


class Draw(Listing, Lengths):
    count: Positive = Field(7, description="Tiles in the rack")
    seed: Seed | None = None
    all: bool = Field(False, description="List every word, not just the best")


class Browse(Ordered, Lengths):
    rack: Text = ""
    pattern: Text = ""
    top: int = Field(50, ge=0, le=1000, description="List at most so many of each length")


class Word(Question):
    word: Text


class Check(Word):
    notes: bool = False


class Complete(Filtered, Lengths):
    text: Text
    top: Count = 10
    distance: int = Field(0, ge=0, le=3)


class Similar(Filtered, Lengths, Word):
    distance: int = Field(2, ge=0, le=3)


class Equipped(Question):
    layout: BundledLayout | None = Field(None, description="In place of the server's")


class Posed(Equipped):
    board: str = Field(description="The text `empty`, a list of moves, a grid, CGP or GCG")
    rack: Text | None = Field(None, description="In place of the board's")
    scores: Annotated[list[Score], Field(max_length=4)] | Text | None = Field(
        None, description="The mover's first, as a list or as 120/95"
    )
    turn: Annotated[int, Field(ge=1, le=2000)] | None = Field(
        None, description="In a game, the position before this turn"
    )


class Moves(Posed):
    top: Annotated[Count, Field(ge=1)] | None = None
    through: Text | None = Field(None, description="Only words that cover this square")
    bingos: bool = False
    count: bool = Field(False, description="Give only the number of moves")


class Hint(Posed):
    top: Positive = 10
    seconds: Seconds | None = None
    include: list[Text] = Field([], max_length=20, description="Moves to rank among the rest")


class Advise(Hint):
    simulate: bool = False
    plies: int = Field(2, ge=1, le=100)
    iterations: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    seed: Seed | None = None
    threads: Annotated[int, Field(ge=1, le=64)] | None = None
    candidates: Positive | None = None
    opponent: Text = Field("", description="Tiles known to be on the other rack")


class Play(Posed):
    play: Text = Field(description="8D KRONA, swap QV, swap 2 or pass")


class Turn(Play):
    names: Names = Field(["First", "Second"], description="For a game that begins with this turn")


class Review(Equipped):
    board: str = Field(description="The text of a GCG record")
    player: Text | None = None
    simulate: bool = False
    seconds: Seconds | None = Field(None, description="For each endgame or simulation")
    seed: Seed = 0


class Game(Equipped):
    record: str | None = Field(None, description="An earlier answer's. Without it a game is dealt")
    names: Names = ["human", "casual"]
    seed: Seed | None = None


class GameTurn(Equipped):
    record: str
    play: Text | None = Field(None, description="Without it, the computer `player` chooses")
    player: Computer = "casual"
    common: bool = Field(False, description="Hold the computer to `common` words")
