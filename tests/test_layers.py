"""Imports point one way, as docs/architecture.md draws them, and make no circle.

Imports inside functions and for type checkers count, and so do Cython's cimport and include.
"""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parent.parent / "dawg_solver"
# For each folder, its parts from the lowest up. Parts on one level may use each other.
LAYERS = {
    "": "errors type_aliases _moved, _core, files, tiles, formats, lexicon keys, trie, "
    "board puzzles, study report, __init__, cli web, __main__",
    "_core": "__init__, base, graph, entries index, search text, phrases, board, analysis",
    "board": "rules, analysis, records, play, __init__",
}
LEVELS = {
    folder: {part: level for level, parts in enumerate(text.split(",")) for part in parts.split()}
    for folder, text in LAYERS.items()
}
# Names of the standard library.
BORROWABLE = {"_asdict", "_fields", "_replace", "_exit", "_getframe", "_actions", "_format_args"}
BORROWABLE |= {"_root", "_NO_CHILDREN"}  # of pygtrie, whose version is pinned for them
SOURCES = [path for kind in ("py", "pyx", "pxd") for path in PACKAGE.rglob(f"*.{kind}")]
CYTHON_IMPORT = re.compile(r"^ *from (\.\S*|dawg_solver\S*) c?import (\([^)]*\)|.*)", re.MULTILINE)


def module_of(path):
    return path.relative_to(PACKAGE).with_suffix("").parts


MODULES = set(map(module_of, SOURCES))


def resolved(name):
    """The module that a dotted name is, or is found in."""
    parts = tuple(name.split("."))[1:]
    choices = (parts, (*parts, "__init__"), parts[:-1], (*parts[:-1], "__init__"))
    return next(choice for choice in choices if choice in MODULES)


def python_imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def cython_imports(path):
    text = path.read_text(encoding="utf-8")
    package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
    for module, names in CYTHON_IMPORT.findall(text):
        yield from (f"{resolve_name(module, package)}.{name}" for name in re.findall(r"\w+", names))
    for included in re.findall(r'^include "(.+)"', text, re.MULTILINE):
        yield from cython_imports((path.parent / included).resolve())


@pytest.fixture(scope="module")
def imports():
    found = {module: set() for module in MODULES}
    for path in SOURCES:
        names = python_imports(path) if path.suffix == ".py" else cython_imports(path)
        used = {resolved(name) for name in names if name.split(".")[0] == "dawg_solver"}
        found[module_of(path)] |= used - {module_of(path)}
    return found


def levels(module):
    """Its level in the package, and in its folder if that has levels too."""
    inner = [LEVELS[module[0]][module[1]]] if module[0] in LEVELS else []
    return [LEVELS[""][module[0]], *inner]


def test_imports_point_down(imports):
    upward = [
        (module, used)
        for module in imports
        for used in imports[module]
        if levels(used)[: 1 + (used[0] == module[0])] > levels(module)
    ]
    assert upward == []


def test_views_know_no_command(imports):
    views = [module for module in imports if module[:2] == ("cli", "views")]
    assert [v for v in views if any(used[:2] == ("cli", "commands") for used in imports[v])] == []


def test_there_is_no_circle(imports):
    assert len(list(TopologicalSorter(imports).static_order())) == len(MODULES)


def test_every_kind_of_import_is_seen(imports):
    assert ("_core", "graph", "graph") in imports["_core", "search", "searcher"]
    assert ("board", "analysis", "endgame") in imports["board", "analysis", "position"]


def borrowed_privates(source):
    """The private names that a module reads or imports, and does not define."""
    nodes = list(ast.walk(ast.parse(source)))
    definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
    defined = {node.name for node in nodes if isinstance(node, definition)}
    for node in nodes:
        if isinstance(getattr(node, "ctx", None), ast.Store):
            own = isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
            defined.add(node.attr if own else getattr(node, "id", None))
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("dawg_solver"):
            used |= {name.name for name in node.names if name.name != name.asname}
    return sorted(name for name in used - defined - BORROWABLE if re.match("_[^_]", name))


def test_no_module_reads_anothers_private_names():
    borrowed = {
        module_of(path): borrowed_privates(path.read_text(encoding="utf-8"))
        for path in SOURCES
        if path.suffix == ".py"
    }
    assert {module: names for module, names in borrowed.items() if names} == {}


def test_a_borrowed_name_is_noticed():
    source = "from dawg_solver.a import _b\nclass C:\n def _d(self, e): e._f = e._d, e._g, self._h"
    assert borrowed_privates(source) == ["_b", "_f", "_g", "_h"]
