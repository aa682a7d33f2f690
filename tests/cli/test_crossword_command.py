import json

import pytest


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DAWG_SOLVER_LEXICON", "scored.txt")
    (tmp_path / "scored.txt").write_text("CAT;50\nCOW;60\nTOE;50\nWEE;30\nCAB;50\n")
    (tmp_path / "grid.txt").write_text("ca.\n.#.\n...\n", encoding="utf-16")


def test_a_grid_is_typed_or_named_or_piped(cli):
    for grid in ("ca./.#./...", "grid.txt", "./grid.txt", "-"):
        result = cli("crossword", grid, stdin="ca.\n.#.\n...")
        assert (result.status, result.lines, result.err) == (0, ["CAT", "O#O", "WEE"], "")
    assert "No such file" in cli("crossword", "grids/monday.txt").err


def test_a_typed_grid_needs_no_dot(cli, tmp_path):
    assert cli("crossword", "cab/ore/wed").lines == ["CAB", "ORE", "WED"]
    assert "3 down, .ED" in cli("crossword", "ca_/ore/wed").err
    assert "repeats 1 across" in cli("crossword", "cat/are/ten").err
    (tmp_path / "mini").mkdir()
    for name in ("mini/grid", "grids/monday", "monday"):
        assert "No such file" in cli("crossword", name).err


def test_no_fill_differs_from_no_time(cli):
    none = cli("crossword", "grid.txt", "--min-weight", 50, "--json")
    assert (none.status, json.loads(none.out)["rows"]) == (1, None)
    assert "there is no fill: " in none.err
    late = cli("crossword", "/".join(["." * 9] * 9), "--seconds", 0, "--lexicon", "english")
    assert (late.status, late.out) == (2, "")
    assert "time ran out" in late.err


def test_one_slot(cli):
    assert cli("crossword", "c../.#./...", "--slot", "1d").lines == ["COW", "CAT"]
    record = json.loads(cli("crossword", "c../.#./...", "--slot", "1d", "--top", 1, "--json").out)
    assert (record["count"], record["words"], record["slot"]["word"]) == (2, ["COW"], "C..")


def test_the_terminal_shows_numbers(cli, on_terminal, monkeypatch):
    on_terminal()
    monkeypatch.setenv("TERM", "dumb")
    lines = cli("crossword", "grid.txt").lines
    assert lines[:6] == ["¹C  A ²T ", " O ███ O ", "³W  E  E ", "", "Across", "  1 CAT   3 WEE"]


def test_a_puzzle_that_has_clues_is_not_replaced(cli, tmp_path):
    assert [cli("crossword", g, "-o", "a.ipuz").status for g in ("grid.txt", "...")] == [0, 0]
    clued = (tmp_path / "a.ipuz").read_text().replace('""', '"A pet"')
    (tmp_path / "a.ipuz").write_text(clued)
    assert "--force" in cli("crossword", "grid.txt", "-o", "a.ipuz").err
    assert (tmp_path / "a.ipuz").read_text() == clued


def test_ipuz_goes_to_standard_output_and_under_no_other_format_s_name(cli, tmp_path):
    assert json.loads(cli("crossword", "grid.txt", "-o", "-").out)["solution"][0] == list("CAT")
    assert cli("crossword", "grid.txt", "-o", "-", "--json").status == 2
    assert ".ipuz" in cli("crossword", "grid.txt", "-o", "a.PUZ").err
    assert not {"-", "a.PUZ"} & {path.name for path in tmp_path.iterdir()}


def test_spaces_are_not_silently_taken_for_nothing(cli):
    assert "no open square" in cli("crossword", "#  /   /  #").err


def test_numbers_stay_apart_and_rows_whole_on_a_narrow_screen(cli, on_terminal, monkeypatch):
    def drawn(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        return cli("crossword", "/".join(["." * 25] * 2), "--slot", "1a").lines

    on_terminal()
    monkeypatch.setenv("TERM", "dumb")
    assert drawn(80)[0].endswith("23 24 25 ")
    assert drawn(50)[0].endswith("9 10¹¹12¹³14¹⁵16¹⁷18¹⁹20²¹22²³24²⁵")
    assert drawn(49)[:2] == ["." * 25] * 2
