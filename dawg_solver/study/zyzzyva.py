"""Reads a cardbox of Zyzzyva's: the table `questions` of an SQLite file such as Anagrams.db.

`cardbox` is a Leitner box from 0, or NULL for a question that was quizzed but is in no box.
`next_scheduled` and `last_correct` are seconds since 1970, the latter 0 for never. `streak` adds
nothing to the box, and `difficulty` is a constant, so neither is read.
"""

import errno
import os
from contextlib import closing
from typing import Any

from dawg_solver.errors import CardboxError, LimitError, SkippedWordsWarning, warn
from dawg_solver.study.database import check_pages, connect, explained
from dawg_solver.study.questions import MAX_CARDS, Kind, Questions
from dawg_solver.study.schedule import DAY, LATEST, LEARNING, RELEARNING, REVIEW, Memory
from dawg_solver.tiles import TileSet

_DAYS = (1, 4, 7, 12, 20, 30, 60, 90, 150, 270, 480)  # Zyzzyva's default wait in each box
_COLUMNS = ("question", "cardbox", "next_scheduled", "last_correct", "correct", "incorrect")
_SPANISH = {"1": "CH", "2": "LL", "3": "RR"}  # as Spanish lists write tiles of two letters


def kind_of(path: str) -> Kind:
    """Zyzzyva names each file after its type of quiz."""
    return "hooks" if os.path.basename(path).lower().startswith("hooks") else "anagrams"


def read(path: str, questions: Questions, tiles: TileSet, now: int) -> dict[str, Memory]:
    """The questions that are in a box, with a start for the scheduler. Warns of the others."""
    spelled = {digit: tile for digit, tile in _SPANISH.items() if tile in tiles.alphabet}
    memories: dict[str, Memory] = {}
    skipped: dict[str, list[object]] = {}
    for text, box, *history in read_rows(path):
        if box is None or (type(box) is int and box < 0):
            reason = "in none of Zyzzyva's boxes"
        elif type(text) is not str or type(box) is not int:
            reason = "malformed"
        elif question := questions.question(_in_tiles(text, spelled)):
            memories.setdefault(question, _memory(box, history, now))
            continue
        else:
            reason = f"not a question in the {tiles.name} tiles"
        skipped.setdefault(reason, []).append(text)
    for reason, texts in skipped.items():
        warn(f"skipped {len(texts):,} ({reason}), such as {texts[0]!r:.40}", SkippedWordsWarning)
    return memories


def read_rows(path: str) -> list[Any]:
    """Every row of the file, which is refused if it is no sound cardbox of Zyzzyva's."""
    if not os.path.exists(path):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
    with explained(path), closing(connect(path, "ro")) as db:
        db.text_factory = lambda text: text.decode(errors="replace")  # spoils only its own row
        columns = db.execute(
            "SELECT lower(c.name) FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND t.name = 'questions'"
        )
        if not {name for (name,) in columns}.issuperset(_COLUMNS):
            raise CardboxError(f"{path} is not a Zyzzyva cardbox: it has no questions in boxes")
        check_pages(db, path)
        query = f"SELECT {', '.join(_COLUMNS)} FROM questions LIMIT {MAX_CARDS + 1}"
        found = db.execute(query).fetchall()
    if len(found) > MAX_CARDS:
        raise LimitError(f"{path} is over the limit of {MAX_CARDS:,} cards")
    return found


def _in_tiles(text: str, spelled: dict[str, str]) -> str:
    text = text.replace("_", "?")
    return " ".join(spelled.get(letter, letter) for letter in text) if spelled else text


def _memory(box: int, history: list[object], now: int) -> Memory:
    """A box's wait becomes the stability, and the share of failures the difficulty."""
    due, last_right, passed, failed = map(_whole, history)
    due = due or now
    if not (box or passed or failed):
        return Memory(state=LEARNING, due=due)
    days = _DAYS[min(box, len(_DAYS) - 1)]
    asked = last_right if box and last_right else due - days * DAY
    return Memory(
        state=REVIEW if box else RELEARNING,
        due=due,
        last_asked=min(max(asked, 0), now),
        stability=float(days),
        difficulty=1 + 9 * (failed + 1) / (passed + failed + 3),
        passed=passed,
        failed=failed,
    )


def _whole(value: object) -> int:
    """A time or a count. Whatever cannot be one is 0, which Zyzzyva writes for none."""
    return int(value) if isinstance(value, int | float) and 0 <= value <= LATEST else 0
