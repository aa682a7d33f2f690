import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_files_are_read_in_order(cli):
    Path("one").write_text("b@X.org\nc@a.org")
    Path("two").write_text("b@x.ORG\n")
    result = cli("emails", "one", "-", "two", stdin="b@x.org\n")
    assert (result.status, result.err) == (0, "")
    assert result.lines == ["c@a.org", "b@X.org", "b@x.org", "b@x.ORG"]
    assert cli("emails", "two", "-u", "one").lines == ["c@a.org", "b@x.ORG"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(cli, encoding, end):
    text = end.join(["  zoé@b.org\t", "", " ", "\N{NO-BREAK SPACE}y@a.org", ""])
    result = cli("emails", stdin=text.encode(encoding))
    assert (result.status, result.lines, result.err) == (0, ["y@a.org", "zoé@b.org"], "")


def test_a_guessed_encoding_is_owned_up_to(cli):
    data = "rené@example.org\nzoé@example.org\n".encode("cp1252")
    guessed, named = cli("emails", stdin=data), cli("emails", "--encoding", "cp1252", stdin=data)
    assert guessed.lines == named.lines == ["rené@example.org", "zoé@example.org"]
    assert "--encoding" in guessed.err
    assert (guessed.status, named.err) == (0, "")


def test_a_bad_line_is_named_and_the_rest_are_sorted(cli):
    Path("list.txt").write_text("b@b.org\n\nnobody\na@a.org\n")
    result = cli("emails", "list.txt", "-", stdin="@c.org")
    assert (result.status, result.lines) == (2, ["a@a.org", "b@b.org"])
    assert "list.txt, line 3: 'nobody' is not an address" in result.err
    assert "standard input, line 1: '@c.org'" in result.err


@pytest.mark.parametrize("name", ["missing.txt", "folder", "list.pdf"])
def test_a_bad_file_is_named_and_the_rest_are_sorted(cli, name):
    Path("folder").mkdir()
    Path("list.pdf").write_bytes(b"%PDF-1.4\n")
    result = cli("emails", name, "-", stdin="a@a.org")
    assert (result.status, result.lines) == (2, ["a@a.org"])
    assert name in result.err


def test_a_narrow_locale_alters_no_address(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    address = "zoé@example.org".encode()
    command = [sys.executable, "-Pm", "dawg_solver", "emails"]
    assert subprocess.check_output(command, input=address).splitlines() == [address]


def test_no_addresses(cli):
    result = cli("emails", stdin="\n")
    assert (result.status, result.out, result.err) == (0, "", "")


def test_json(cli):
    record = json.loads(cli("emails", "--json", stdin="a@b@C.org").out)
    assert record == {"address": "a@b@C.org", "mailbox": "a@b", "domain": "C.org"}
