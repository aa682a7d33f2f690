"""The tables of a cardbox. docs/study.md describes them.

A file's own definitions are compared with these, so not a word of them may change without a new
version and a way up from this one.
"""

APPLICATION_ID = int.from_bytes(b"DWGc")
VERSION = 1

DEFINITIONS = (
    """CREATE TABLE lexicon (
    name TEXT,
    words INTEGER NOT NULL,
    digest TEXT NOT NULL,
    source BLOB,
    tiles BLOB
)""",
    """CREATE TABLE cards (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    question TEXT NOT NULL,
    place INTEGER NOT NULL,
    added INTEGER NOT NULL,
    state INTEGER NOT NULL DEFAULT 0,
    due INTEGER,
    last_asked INTEGER,
    stability REAL,
    difficulty REAL,
    passed INTEGER NOT NULL DEFAULT 0,
    failed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (question, kind)
)""",
    "CREATE INDEX cards_in_turn ON cards (due, place)",
    """CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    card INTEGER NOT NULL REFERENCES cards (id),
    time INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    hints INTEGER NOT NULL,
    found TEXT NOT NULL,
    missed TEXT NOT NULL,
    wrong TEXT NOT NULL
)""",
)
