"""Games for the tests of the board's commands, and a reader of what a terminal was sent."""

import json
import re

PLAYERS = "#player1 ann Ann Lee\n#player2 bo Bo\n"
GAME = f"{PLAYERS}>ann: AEKNOQR 8D KRONA +28 28\n>bo: CEIRSTU E7 C.UISE +16 16\n"
PARTIAL = GAME.replace("AEKNOQR", "AKNOR")
ENDED = PLAYERS + ">ann: AEKNOQR - +0 0\n>bo: CEIRSTU - +0 0\n" * 3
ESCAPE = "\x1b]0;x\x07\x9b2J\u202e"


def objects(result):
    return list(map(json.loads, result.lines))


def screens(out):
    """The lines of each screen, without their colours."""
    parts = out.split("\x1b[2J")
    return [re.sub(r"\x1b\[[0-9;]*[mH]", "", part).splitlines() for part in parts]


def fits(lines, rows=24):
    return len(lines) <= rows and max(map(len, lines)) <= 80
