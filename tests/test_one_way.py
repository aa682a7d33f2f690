"""Files are written, opened and prompted for in one way each, so that no guard can be missed."""

import ast
import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "dawg_solver"  # the sources, which a wheel leaves out
WRITERS = {
    *("write_text", "write_bytes", "touch", "write_to_file", "tofile", "savez", "savetxt"),
    *("os.replace", "os.rename", "os.renames", "os.truncate", "os.link", "os.symlink"),
    *("shutil.copy", "shutil.copy2", "shutil.copyfile", "shutil.copytree", "shutil.move"),
    *("mkstemp", "NamedTemporaryFile", "urlretrieve", "numpy.save", "np.save", "FileHandler"),
}
OPENERS = {"open", "fdopen", "FileIO"}
READERS = {"read_bytes", "Path.read_text", "fromfile"}
PROMPTS = {"input", "builtins.input", "sys.stdin.readline", "sys.stdin.buffer.readline"}
UNBOUNDED = {"sys.stdin.read", "sys.stdin.readlines", "sys.stdin.buffer.read"}
# What reaches no user's file: the null device, and a descriptor that is open already.
HARMLESS = {"os.devnull", "sys.stdout.fileno()"}


def calls(source):
    """Each call with the names it goes by: in full, with any import resolved, and its last part."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        name.asname or name.name: f"{node.module}.{name.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for name in node.names
    }
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = imported.get(written := ast.unparse(call.func), written)
        names = {name, name.rpartition(".")[2]}
        if names & {"read_text"} and "." in written and not call.args:
            names.add("Path.read_text")
        yield call, names


def file_access(source):
    for call, names in calls(source):
        harmless = call.args and ast.unparse(call.args[0]) in HARMLESS
        if names & (WRITERS | READERS) or (names & OPENERS and not harmless):
            yield call


def prompts(source):
    return (call for call, names in calls(source) if names & (PROMPTS | UNBOUNDED))


def raw_json(source):
    return (call for call, names in calls(source) if names & {"json.dumps", "json.dump"})


def found(search, folder, *homes):
    return [
        f"{path.relative_to(PACKAGE)}:{call.lineno}: {ast.unparse(call)}"
        for path in sorted((PACKAGE / folder).rglob("*.py"))
        if path.relative_to(PACKAGE).as_posix() not in homes
        for call in search(path.read_text(encoding="utf-8"))
    ]


def test_files_are_opened_by_open_input_and_written_by_atomic():
    assert found(file_access, ".", "formats/atomic.py", "files/inputs.py") == []


def test_the_core_touches_no_file():
    sources = [path for path in (PACKAGE / "_core").rglob("*.p[xy][xid]") if path.suffix != ".pyi"]
    assert sources
    assert [path for path in sources if "open(" in path.read_text(encoding="utf-8")] == []


def test_replies_are_read_by_ask():
    assert found(prompts, ".", "cli/streams.py") == []


def test_only_the_terminal_module_colours_and_measures():
    sources = {path.name: path.read_text(encoding="utf-8") for path in PACKAGE.glob("cli/**/*.py")}
    signs = ("\\x1b[", "get_terminal_size", "rich.text", '"NO_COLOR"')
    assert [name for name in sources if any(map(sources[name].count, signs))] == ["terminal.py"]


def test_the_library_names_keywords_and_not_flags():
    """A flag may stand only in a whole command, such as `dawg-solver build --exact`."""
    texts = [
        (path.name, node.value)
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] != "cli"
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    flag = re.compile(r"(\(|\b(add|give|use|build) )--[a-z]")
    assert [each for each in texts if flag.search(re.sub("`.*?`", "", each[1]))] == []


def test_commands_print_json_by_json_line():
    assert found(raw_json, "cli", "cli/streams.py") == []


@pytest.mark.parametrize(
    "source",
    [
        "open(name, 'w')",
        "open(name, mode=mode)",
        "gzip.open(name, 'wt')",
        "Path(name).open('a')",
        "Path(name).write_text(text)",
        "Path(name).read_text()",
        "from shutil import copy2 as keep\nkeep(a, b)",
        "os.open(name, os.O_CREAT)",
        "tempfile.mkstemp()",
    ],
)
def test_other_ways_are_noticed(source):
    assert len(list(file_access(source))) == 1
