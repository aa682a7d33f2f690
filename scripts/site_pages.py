"""A hook of MkDocs, which lays the site out as the repository is and adds the reference.

Links between docs/ and the files outside it then work alike on the site and in a clone.
"""

from importlib import import_module
from pathlib import Path

import griffe
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File

ROOT = Path(__file__).resolve().parent.parent
OUTSIDE = ["README.md", "CHANGELOG.md", "LICENSE", "lexicons/README.md", "lexicons/[NS][OH]*"]
PUZZLES = ["crossword", "wordle", "dates", "emails", "queens"]
PARTS = ["board", "study", "report", *(f"puzzles.{puzzle}" for puzzle in PUZZLES)]
MODULES = ["dawg_solver", *(f"dawg_solver.{part}" for part in PARTS)]
# Classes that only the package constructs, so their constructors are not shown.
MADE_FOR_USERS = {"Leaves", "Lexicon", "Many", "Move", "Node"}
# Members that serve other modules of the package, and are promised to nobody else.
INTERNAL = {
    "Attempt": "with_word",
    "Board": "after cells symbols",
    "Cube": "free_set taking",
    "Game": "on play_out",
    "GameRecord": "closing_racks lines named",
    "KeySet": "graph marked rank_of scanner stored",
    "Layout": "holds",
    "Leaves": "compiled",
    "Lexicon": "aids codec consult contents from_contents graph rank_of scanner score_lines stored",
    "Move": "cells spent start",
    "Node": "state",
    "Position": "held_by_opponent",
    "Ranking": "fields_of",
    "Result": "receipt",
    "TileSet": "codec runs",
}


class Details(griffe.Extension):
    """Takes a field's description from the comment after it, and a constructor from `__new__`."""

    def on_class_members(self, *, cls, **_):
        if "__new__" in cls.members:
            cls.members.setdefault("__init__", cls.members["__new__"])

    def on_attribute_instance(self, *, attr, **_):
        comment = attr.source.partition("  # ")[2].partition("\n")[0]
        if comment and not attr.docstring and not comment.startswith(("noqa", "type:")):
            attr.docstring = griffe.Docstring(comment, parent=attr)


def public_names(module):
    """What a module exports, with the errors and warnings last."""
    names = import_module(module).__all__
    return sorted(names, key=lambda name: (name.endswith(("Error", "Warning")), name.lower()))


def reference_page(module):
    lines = [f"# {module}", "", import_module(module).__doc__.partition("\n")[0], ""]
    for name in public_names(module):
        hidden = "|".join(["_.*", *INTERNAL.get(name, "").split()])
        lines += [f"::: {module}.{name}", "    options:", f"      filters: ['!^({hidden})$']"]
        lines += [f"      merge_init_into_class: {name not in MADE_FOR_USERS}", ""]
    return "\n".join(lines)


def on_files(files, config):
    written = [file for file in files if file.src_dir == config.docs_dir]
    for file in written:
        files.remove(file)
    paths = [Path(file.abs_src_path) for file in written]
    paths += [path for pattern in OUTSIDE for path in ROOT.glob(pattern)]
    for path in paths:
        name = path.resolve().relative_to(ROOT).as_posix()
        files.append(File(name, str(ROOT), config.site_dir, config.use_directory_urls))
    for module in MODULES:
        page = reference_page(module)
        files.append(File.generated(config, f"reference/{module}.md", content=page))
    return files


def on_post_build(config):
    """A lexicon's queries come from a stub, and would be left out quietly if it were not read."""
    page = Path(config.site_dir, "reference/dawg_solver.html").read_text(encoding="utf-8")
    if 'id="dawg_solver.Lexicon.anagrams"' not in page or "bag_blanks" not in page:
        raise PluginError("the reference lacks the compiled queries of Lexicon")
