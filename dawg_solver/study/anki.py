"""An Anki deck, made with the `genanki` package."""

import hashlib
import html
import io
import itertools
import re
import sqlite3
import time
import zipfile
from contextlib import closing

from dawg_solver.errors import DawgSolverError
from dawg_solver.lexicon import Lexicon
from dawg_solver.study.cards import Card
from dawg_solver.tiles.tile_set import WIDENED

try:
    import genanki
except ImportError:
    raise DawgSolverError("an Anki deck needs the extra [anki]: pip install genanki") from None

# Anki updates a note only if its GUID and its type are the same, so neither may ever change.
_NOTE_TYPE = genanki.Model(
    1_694_083_527,
    "dawg_solver",
    fields=[{"name": "Question"}, {"name": "Task"}, {"name": "Answers"}],
    templates=[
        {
            "name": "Card",
            "qfmt": '<div class="tiles">{{Question}}</div><div class="aside">{{Task}}</div>',
            "afmt": '{{FrontSide}}<hr id="answer">{{Answers}}',
        }
    ],
    css="""\
.card { font: 20px sans-serif; text-align: center; }
.tiles { font-size: 2em; font-weight: bold; letter-spacing: 0.15em; }
.aside { opacity: 0.7; }
table { margin: auto; }
td { padding: 0.1em 0.3em; text-align: left; vertical-align: top; }
td:first-child { text-align: right; }
code { font: italic 0.8em sans-serif; }
""",
)
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # one of them parts Anki's fields
_DIRECTIVES = str.maketrans({sign: f"&#{ord(sign)};" for sign in "[]{}\\"})  # as in [sound:x]


def pack_deck(sides: list[tuple[str, Card]], lexicon: Lexicon, name: str | None) -> bytes:
    """The bytes of an .apkg file. A note is known by its deck's name, its kind and its question."""
    name = _CONTROLS.sub(" ", name or f"Words ({lexicon.tiles.name.removesuffix(WIDENED)})")
    deck = genanki.Deck(int.from_bytes(hashlib.sha256(name.encode()).digest()[:5]) + 2, name)
    for place, (front, card) in enumerate(sides):
        answers = "".join(_row(word, lexicon) for word in card.answers)
        fields = [_text(front), f"{card.kind}: {len(card.answers)}", f"<table>{answers}</table>"]
        guid = genanki.guid_for("dawg_solver", name, card.kind, card.question)
        deck.add_note(genanki.Note(_NOTE_TYPE, fields, guid=guid, tags=[card.kind], due=place))
    packed, now = io.BytesIO(), time.time()
    with closing(sqlite3.connect(":memory:")) as db:  # genanki's own way leaves a file behind
        genanki.Package(deck).write_to_db(db.cursor(), now, itertools.count(int(now * 1000)))
        db.commit()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("collection.anki2", db.serialize())
            archive.writestr("media", "{}")
    return packed.getvalue()


def _row(word: str, lexicon: Lexicon) -> str:
    """A word between its hooks, and its note. MathJax leaves what is in <code> alone."""
    front, back = (_text(" ".join(map(lexicon.tiles.lower, side))) for side in lexicon.hooks(word))
    note = _text(lexicon.note(word) or "")
    return (
        f'<tr><td class="aside">{front}</td><td><b>{_text(word)}</b></td>'
        f'<td class="aside">{back}</td><td><code>{note}</code></td></tr>'
    )


def _text(text: str) -> str:
    return html.escape(_CONTROLS.sub(" ", text)).translate(_DIRECTIVES)
