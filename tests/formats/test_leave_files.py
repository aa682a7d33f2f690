"""Leave tables as .klv2, .csv and .toml, and the values that the core reads from them."""

import pickle
import random
import struct
from collections import Counter
from itertools import combinations, combinations_with_replacement
from pathlib import Path

import pytest
from fuzzing import SCALE, damage

from dawg_solver import TileSet
from dawg_solver.board import Board, Layout, Leaves, Position
from dawg_solver.board.analysis.leaves import leaves_for
from dawg_solver.errors import DawgSolverError, LeavesError, RackError
from dawg_solver.formats.leaves.terms import Terms

DATA = Path(__file__).parent.parent / "data"
SAMPLE = {"?": 25.5, "?S": 31.25, "E": 0.5, "ERS": 16.125, "Q": -9.75, "QU": -1.0, "UU": -16.0}
SMALL = TileSet([("A", 3, 1), ("C", 1, 3), ("CH", 2, 5), ("H", 1, 4)], blanks=1, vowels="A")
ENDS, LAST = 1 << 23, 1 << 22


@pytest.fixture
def load(tmp_path):
    def load(data, suffix=".csv", **options):
        path = tmp_path / f"table{suffix}"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return Leaves.load(path, **options)

    return load


def klv(nodes, values):
    return struct.pack(f"<I{len(nodes)}II{len(values)}f", len(nodes), *nodes, len(values), *values)


def random_terms(rng, tiles, rack_size):
    names, sizes = ["?", *tiles.alphabet], range(rack_size)

    def row():
        return tuple(rng.randint(-9000, 9000) for _ in sizes)

    shapes = {(blanks, vowels): row() for blanks in sizes for vowels in sizes}
    return Terms(
        tiles=tiles,
        rack_size=rack_size,
        copies={name: row() for name in names},
        pairs={pair: rng.randint(-9000, 9000) for pair in combinations(names[-20:], 2)},
        shapes=shapes | {(0, 0): (0, *row()[1:])},
    )


def naive_value(terms, leave):
    held = Counter(leave)
    vowels = sum(held[vowel] for vowel in terms.tiles.vowels)
    return (
        sum(sum(terms.copies[tile][:count]) for tile, count in held.items())
        + sum(terms.pairs.get((one, other), 0) for one in held for other in held)
        + terms.shapes[held["?"], vowels][len(leave) - held["?"] - vowels]
    )


@pytest.mark.parametrize(("letters", "size"), [(3, 7), (26, 7), (255, 9), (6, 15)])
def test_a_model_values_all_leaves_of_a_rack_as_its_terms_say(letters, size):
    rng = random.Random(letters)
    alphabet = [chr(0x4E00 + n) for n in range(letters)]
    tiles = TileSet([(tile, 15, 1) for tile in alphabet], blanks=15, vowels=alphabet[::3])
    terms, names = random_terms(rng, tiles, 15), ["?", *alphabet]
    core = terms.compile(tiles)
    for _ in range(15):
        rack = sorted(rng.choices([0, *range(letters + 1)[-8:]], k=size))
        values = core.value_all(bytes(rack))
        for mask in rng.sample(range(2**size - 1), 40):
            leave = [tile for place, tile in enumerate(rack) if mask >> place & 1]
            expected = naive_value(terms, [names[tile] for tile in leave])
            assert values[mask] == core.value(bytes(leave)) == expected


@pytest.mark.parametrize("share", [0.1, 0.5, 1])
def test_a_table_values_all_leaves_of_a_rack_as_its_rows_say(load, share):
    rng = random.Random(share)
    tiles = TileSet([(tile, 9, 1) for tile in "ABCD"], blanks=9)
    every = [c for n in range(1, 7) for c in combinations_with_replacement("?ABCD", n)]
    rows = {"".join(c): rng.randint(-50_000, 50_000) for c in every if rng.random() < share}
    text = "".join(f"{leave[::-1]},{value / 1000}\n" for leave, value in rows.items())
    core = load(text, tiles=tiles).compiled
    for _ in range(20):
        rack = sorted(rng.choices("?ABCD", k=7))
        leaves = ["".join(t for i, t in enumerate(rack) if mask >> i & 1) for mask in range(128)]
        expected = [rows.get(leave, sum(rows.get(t, 0) for t in leave)) for leave in leaves]
        assert [core.value(tiles.codec.rack_numbers(leave)) for leave in leaves] == expected
        assert core.value_all(tiles.codec.rack_numbers(rack)) == expected


def test_a_table_of_single_tiles_keeps_both_blanks(load, english):
    leaves = load("S,8\n?,25\nQ,-13\n")
    assert (leaves["??S"], leaves["QAT"], "??S" in leaves) == (58, -13, False)
    (best,) = Position(Board(english), racks=("AOOOO??", "")).advise(top=1, leaves=leaves)
    assert (best.leave.count("?"), best.equity > 50) == (2, True)


@pytest.mark.parametrize("name", ["leaves-1.csv", "leaves-1.klv2"])
def test_stored_tables_open_whole(name):
    leaves = Leaves.load(DATA / name)
    assert dict(leaves) == SAMPLE
    assert (leaves["sre"], leaves[["S", "?"]], leaves[""], leaves["Z"]) == (16.125, 31.25, 0, 0)
    assert "Z" not in leaves
    assert pickle.loads(pickle.dumps(leaves)) == leaves


def test_a_stored_model_opens_whole():
    leaves = Leaves.load(DATA / "leaves-1.toml")
    assert dict(leaves) == {"?": 20, "?A": 21.5, "?B": 17, "A": 1, "AA": -5, "AB": 2.25, "B": -3}
    assert pickle.loads(pickle.dumps(leaves)) == leaves


def test_klv2_is_written_as_the_format_says(load, tmp_path):
    load("B,3\nAB,2\n?,1\n").save(tmp_path / "out.klv2")
    nodes = [LAST | 2, LAST, ENDS, 1 << 24 | 5, 2 << 24 | ENDS | LAST, 2 << 24 | ENDS | LAST]
    assert (tmp_path / "out.klv2").read_bytes() == klv(nodes, [1, 2, 3])


def test_klv2_may_use_node_1_and_share_the_tails_of_lists(load):
    nodes = [LAST | 1, 1 << 24 | 2, 2 << 24 | ENDS | LAST]
    assert dict(load(klv(nodes, [1.5, 2.5]), ".klv2")) == {"AB": 1.5, "B": 2.5}


@pytest.mark.parametrize("suffix", [".csv", ".klv2", ".toml"])
def test_a_model_survives_every_format_with_tiles_of_several_letters(tmp_path, suffix):
    terms = random_terms(random.Random(1), SMALL, 4)
    model, path = Leaves(terms, None, "model"), tmp_path / f"model{suffix}"
    model.save(path)
    copy = Leaves.load(path, tiles=SMALL)
    assert copy == model
    assert hash(copy) == hash(model)
    assert len(copy) == len(list(model)) == 36
    for leave in (["C", "H"], ["CH"], ["?", "CH", "CH"]):
        assert copy[leave] == naive_value(terms, leave) / 1000
    assert leaves_for(Leaves.load(path), SMALL, None) == model


@pytest.mark.parametrize(
    "text",
    [
        "ERS,1.5\r\nQ,-2\r\n",
        "\ufeffleave,value\n\nsre, +1.50\nq,-2e0\n,\n",
        '"ERS","1.5"\n,0\nQ,-2\nQ,-2',
        "sep=;\nLeave;Value\nERS;1,5\nQ;-2\n",
        "ERS\t1.500\nQ\t\N{MINUS SIGN}2.000\n",
        "ERS,1.5,\nQ,-2,,\n",
    ],
)
def test_csv_as_people_save_it(load, text):
    assert dict(load(text)) == {"ERS": 1.5, "Q": -2}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no leaves"),
        ("A,1\nB\n", "line 2: 'B' is not a row"),
        ("A,x\nB,1\n", "line 1"),
        ("A,1,5\n", "line 1"),
        ('A,"1,5"\n', "line 1"),
        ("A,1\nleave,value\n", "line 2"),
        ('"A\nB",1\n', "one line"),
        ("A,nan\n", "from -5,000 to 5,000"),
        ("A,1e9\n", "from -5,000 to 5,000"),
        ("AB,1\nBA,2\n", "line 2: 'BA' was given another value"),
        (",3\n", "empty leave"),
        ("A1,3\n", "line 1"),
        ("QQ,3\n", "holds 2 of Q, and the bag only 1"),
        ("ABCDEFGHIJKLMNO,1\n", "at most 14"),
    ],
)
def test_bad_csv_is_refused(load, text, cause):
    with pytest.raises(LeavesError, match=cause):
        load(text, tiles="english")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cut short"),
        (klv([LAST | 1, ENDS | LAST], [1])[:-1], "cut short"),
        (klv([LAST | 1, ENDS | LAST], [1, 2]), "1 leaves but 2 values"),
        (klv([LAST | 1, ENDS | LAST], [float("nan")]), "not a number"),
        (klv([LAST | 1, ENDS | LAST | 1], [1]), "loops"),
        (klv([LAST | 1, ENDS | LAST | 9], [1]), "past the end"),
        (klv([LAST | 1, 2 << 24 | ENDS, 1 << 24 | ENDS | LAST], [1, 2]), "ascending"),
        (klv([LAST | 1, 2 << 24 | LAST | 2, 1 << 24 | ENDS | LAST], [1]), "ascending"),
        (klv([LAST | 1, 27 << 24 | ENDS | LAST], [1]), "uses tile 27"),
        (klv([LAST], []), "no leaves"),
    ],
)
def test_bad_klv2_is_refused(load, data, cause):
    with pytest.raises(LeavesError, match=cause):
        load(data, ".klv2", tiles="english")


def test_a_whole_table_is_known_by_its_bag(tmp_path):
    french, path = TileSet.load("french"), tmp_path / "table.klv2"
    Leaves(random_terms(random.Random(1), french, 5), None, "model").save(path)
    leaves = Leaves.load(path)
    assert (leaves.tiles, leaves.rack_size) == (french, 5)
    with pytest.raises(LeavesError, match="not made for the super tiles: it lists the leaves of"):
        leaves_for(leaves, TileSet.load("super"), None)
    with pytest.raises(LeavesError, match="for racks of 5 tiles, not 7"):
        leaves_for(leaves, french, Layout.load())


def test_saving_refuses_what_it_cannot_write(tmp_path):
    huge = Leaves(random_terms(random.Random(1), TileSet.load("english"), 15), None, "model")
    for leaves, name, cause in [
        (huge, "all.klv2", "save the model as .toml"),
        (huge, "all.txt", "must end in"),
        (Leaves.load(DATA / "leaves-1.csv"), "terms.toml", "only a trained model"),
    ]:
        with pytest.raises(LeavesError, match=cause):
            leaves.save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("leave", ["QQ", "AEINRST", "A1"])
def test_what_cannot_be_a_leave_is_refused(leave):
    assert leave not in Leaves.load()
    with pytest.raises(RackError):
        Leaves.load()[leave]


@pytest.mark.parametrize("suffix", [".klv2", ".csv", ".toml"])
def test_fuzz(load, suffix):
    rng, sound, opened = random.Random(suffix), (DATA / f"leaves-1{suffix}").read_bytes(), 0
    for _ in range(300 * SCALE):
        try:
            leaves = load(damage(rng, sound), suffix)
            rows = dict(leaves)
        except DawgSolverError:
            continue
        opened += 1
        assert len(rows) == len(leaves)
        for leave, value in list(rows.items())[:20]:
            rack = leaves.tiles.codec.rack_numbers(leave)
            assert leaves.compiled.value_all(rack)[-1] == round(1000 * value)
    assert opened


def test_quackles_files(cli, tmp_path):
    (tmp_path / "worths").write_text("A 0.5\nQ  -11.25 \n? 24\n")
    binary = bytes([1, 21, 192, 116, 2, 5, 1, 128, 152])
    (tmp_path / "superleaves").write_bytes(binary)
    for name in ("worths", "superleaves"):
        assert cli("leaves", "q", "--leaves", tmp_path / name).lines == ["Q\t-11.250"]
    assert cli("leaves", "a?", "--leaves", tmp_path / "superleaves").out.endswith("\t24.500\n")
    (tmp_path / "superleaves").write_bytes(binary[:-1])
    assert "damaged at byte 4" in cli("leaves", "q", "--leaves", tmp_path / "superleaves").err
