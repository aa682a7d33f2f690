import gzip
import io
import random
import subprocess
import sys

import pytest
from fuzzing import SCALE

from dawg_solver import Lexicon
from dawg_solver.errors import DawgSolverError, EncodingError, LimitError
from dawg_solver.files.text import DAMAGED, TextReader, read_text

WORDS = ["café", "crème", "piñata", "zen"]
POLISH = "żółw łąka gęś źdźbło pięć książka słońce miłość"
RUSSIAN = "привет слово игра буква доска очки ответ"


def lines_of(data, **options):
    return list(TextReader(io.BytesIO(data), **options))


class Trickle(io.RawIOBase):
    """A pipe that delivers the given pieces, and fails if asked for more than it has."""

    def __init__(self, *pieces):
        self.pieces = list(pieces)

    def read(self, size=-1):
        return self.pieces.pop(0)


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_encodings(encoding, mark, end, packed):
    for words in (WORDS, RUSSIAN.split()):
        data = (mark + end.join(words) + end).encode(encoding)
        reader = TextReader(io.BytesIO(gzip.compress(data) if packed else data))
        assert list(reader) == words
        assert (reader.encoding, reader.assumed) == (encoding, False)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", " ".join(WORDS)),
        ("cp1252", "café"),
        ("cp1252", "à"),
        ("cp1252", "don’t cœur"),
        ("cp1252", "größe süß"),
        ("cp1250", POLISH),
        ("cp1250", POLISH.upper() + " PÓŁ"),
        ("iso8859-2", POLISH),
        ("cp1250", "příliš žluťoučký kůň úpěl ďábelské řeka město čtyři děti"),
        ("cp1254", "ışık ılık dağ şeker çığ yağış kız"),
        ("cp1251", RUSSIAN),
        ("cp1251", RUSSIAN.upper()),
        ("koi8-u", RUSSIAN),
        ("cp866", RUSSIAN),
        ("cp866", RUSSIAN.upper()),
        ("cp1253", "καλημέρα λέξη παιχνίδι γράμμα"),
        ("cp1255", "שלום מילה משחק אותיות"),
        ("mac-roman", "café crème piñata été"),
        ("cp850", "café crème piñata été"),
        ("cp932", "さくら ことば あそび"),
    ],
)
def test_a_code_page_is_reported_or_asked_for(encoding, text):
    data = text.replace(" ", "\n").encode(encoding)
    reader = TextReader(io.BytesIO(data))
    try:
        assert (list(reader), reader.assumed) == (text.split(), True)
    except EncodingError:
        assert encoding != "cp1252"
        assert lines_of(data, encoding=encoding) == text.split()


def test_a_sure_verdict_is_taken_and_an_unsure_one_refused():
    reader = TextReader(io.BytesIO(RUSSIAN.encode("cp1251")))
    assert (list(reader), reader.encoding) == ([RUSSIAN], "cp1251")
    with pytest.raises(EncodingError, match=r"unclear.*name its encoding"):
        lines_of(RUSSIAN.upper().replace(" ", "\n").encode("cp1251"))


def test_a_lookup_does_not_import_chardet(tmp_path):
    Lexicon.from_words(["żółw"], "polish").save(tmp_path / "a.dawg")
    command = [sys.executable, "-PX", "importtime", "-m", "dawg_solver", "anagram", "-"]
    command += ["--lexicon", tmp_path / "a.dawg", "--tiles", "polish"]
    result = subprocess.run(command, input="wółż\n", capture_output=True, encoding="utf-8")
    assert "ŻÓŁW" in result.stdout
    assert "chardet" not in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("padding", [65531, 65532, 65533, 300_000])
def test_the_first_accent_may_come_late(encoding, padding):
    data = b"a" * padding + "\ncafé\ncrème".encode(encoding)
    assert lines_of(data)[1:] == ["café", "crème"]


def test_a_bad_byte_spoils_only_its_line():
    data = b"caf\xe9s\n" + b"a\n" * 100_000 + "\n".join(WORDS).encode()
    lines = lines_of(data, encoding="utf-8")
    assert lines[0] == f"caf{DAMAGED}s"
    assert lines[-4:] == WORDS


@pytest.mark.parametrize(
    ("encoding", "bad"), [("utf-8", b"\xe9"), ("utf-16-le", b"\0\xdc"), ("utf-32-be", b"\xff" * 4)]
)
def test_a_byte_order_mark_holds_despite_a_bad_byte(encoding, bad):
    data = "\ufeffcittà\nżółw\nx".encode(encoding) + bad + "\nzen".encode(encoding)
    assert lines_of(data) == ["città", "żółw", f"x{DAMAGED}", "zen"]


def test_zeros_far_into_a_file_settle_nothing():
    words = b"ant\n" * 20_000
    assert lines_of(words + bytes(4096))[-2:] == ["ant", "\0" * 4096]
    assert lines_of(words + b"\0\n" + words + b"caf\xe9")[-1] == "café"


@pytest.mark.parametrize("padding", range(65531, 65537))
@pytest.mark.parametrize("text", ["é", "éé", "学校", "𠀀"])
def test_a_block_may_end_within_the_first_letter_of_a_long_line(padding, text):
    assert lines_of(b"a" * padding + text.encode() + b"z") == ["a" * padding + text + "z"]


def test_a_named_encoding_overrides_the_guess():
    reader = TextReader(io.BytesIO(b"\xe8aj"), encoding="Windows-1250")
    assert (list(reader), reader.encoding, reader.assumed) == (["čaj"], "cp1250", False)
    assert lines_of("\n".join(WORDS).encode("utf-16-be"), encoding="utf-16") == WORDS


@pytest.mark.parametrize("encoding", ["klingon", "hex", "idna", "", "a\0"])
def test_unknown_encodings(encoding):
    with pytest.raises(EncodingError, match="unknown encoding"):
        lines_of(b"zen", encoding=encoding)


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7\n%\xe2\xe3", b"PK\x03\x04\0", random.Random(1).randbytes(999)]
)
def test_other_files_are_not_text(data):
    with pytest.raises(EncodingError, match="not a text file"):
        lines_of(data)


def test_a_stray_zero_is_still_text():
    assert lines_of(b"aa\n" * 50 + b"\0c\nd\n")[-2:] == ["\0c", "d"]


def test_gzip_members_padding_and_damage():
    data = gzip.compress(b"ant\n" * 50_000) + gzip.compress(b"") + gzip.compress(b"bee\n")
    assert lines_of(data + bytes(100_000)) == ["ant"] * 50_000 + ["bee"]
    for damaged in (data[:-3], data[:40], data + b"junk", data[:-8] + bytes(8)):
        with pytest.raises(EncodingError, match="gzip"):
            lines_of(damaged)


def test_limits(monkeypatch):
    monkeypatch.setattr(TextReader, "line_limit", 150_000)
    assert lines_of(b"abc\n" + b"a" * 150_000, limit=150_004) == ["abc", "a" * 150_000]
    with pytest.raises(LimitError, match="line 2"):
        lines_of(b"abc\n" + b"a" * 150_001 + b"\n")
    with pytest.raises(LimitError, match="line 1"):
        lines_of(b"a" * 200_000)
    with pytest.raises(LimitError, match="1,000 bytes"):
        lines_of(gzip.compress(b"a\n" * 501), limit=1000)
    with pytest.raises(LimitError, match="times its size"):
        next(iter(TextReader(io.BytesIO(gzip.compress(b"\n" * (1 << 20)) * 60))))


def test_an_interactive_reader_does_not_wait_for_more():
    lines = iter(TextReader(Trickle(b"a\r\n", b"b\xc3\xa9\n"), interactive=True))
    assert [next(lines), next(lines)] == ["a", "bé"]


def test_read_text(tmp_path):
    path = tmp_path / "joined.txt"
    path.write_bytes("\ufeffa\r\n\ufeffb\r".encode())
    assert read_text(path) == "a\nb\n"
    with pytest.raises(LimitError, match=r"joined\.txt"):
        read_text(path, limit=3)
    with pytest.raises(FileNotFoundError):
        read_text(tmp_path / "missing")
    for source in (3, io.StringIO("text")):
        with pytest.raises(TypeError):
            read_text(source)


def test_fuzz_damaged_files_give_lines_or_an_error():
    rng = random.Random(7)
    text = "\r\n".join((POLISH + " zen").split())
    seeds = [text.encode(name) for name in ("utf-8", "utf-16", "utf-32-be", "cp1250")]
    seeds.append(gzip.compress(seeds[0]))
    accepted = 0
    for _ in range(500 * SCALE):
        data = bytearray(rng.choice(seeds))
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(data))
            data[start : start + rng.randint(0, 2)] = rng.randbytes(rng.randint(0, 2))
        try:
            lines = lines_of(bytes(data))
        except DawgSolverError:
            continue
        accepted += 1
        assert not {"\r", "\n"} & set("".join(lines))
    assert accepted > 50 * SCALE
