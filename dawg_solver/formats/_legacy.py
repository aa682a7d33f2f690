"""Guesses a legacy encoding: the one in which the text looks most like some language.

Each language lists its letters outside ASCII, commonest first. The surprise of a reading is the
negative log-likelihood of its characters, with letter frequencies taken from Zipf's law.
"""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from dawg_solver.errors import EncodingError

_WESTERN = (
    "éèáöüñóíäçêâôàåûîïëøúãæßœòìùõÿšž",  # loan words and names
    "éèâîêçïôûàëùüœ",  # French
    "äüößé",  # German
    "óíáñéúü",  # Spanish
    "íàéèóïçòúü·",  # Catalan
    "áíãçéóêõâúôà",  # Portuguese
    "àòèéìù",  # Italian
    "ëéïèöêü",  # Dutch
    "äöåé",  # Swedish, Finnish
    "æøåé",  # Danish, Norwegian
    "ðáóíæöúþýé",  # Icelandic
    "äõüöšž",  # Estonian
)
_CENTRAL = (
    "łąężśóńćź",  # Polish
    "íáěéřýčžšůúňťďó",  # Czech
    "áíéýčžšúľťňôóäďĺŕ",  # Slovak
    "éáóöőíüúű",  # Hungarian
    "čšžćđ",  # Croatian, Slovene
    "ăţşîâ",  # Romanian
)
_TURKISH = ("ıüşçğöİâîû",)
_BALTIC = ("ėšųžįąūčę", "āēīšūņļžķģč")
_CYRILLIC = (
    "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё",  # Russian
    "оаниівтерскмлудпяьзгбчхйюшжцєїщфґ",  # Ukrainian
    "аеиотнрсвлкдпмзяъубгчшжцхщйфюь",  # Bulgarian
)
_GREEK = ("αοιετνρσκπμυλςηάίέόγδωήύχθφώβξζψϊΐϋ",)
_HEBREW = ("יוהמלתארבנשעכםדקחפסןגטצזךףץ",)
_ARABIC = ("اليمونرتبةعدسفهكقأحجشطصىخإزضذثغئءظؤآ",)
_THAI = ("านรอกเงม่ยลว้ดัทีสิตะปบคหแพขจไชุใู็ืโ์ำึถผซศณธษญภฟฉฝฐฮ",)
_KANA = "いんうしかくきつたこるりとすさらなまちおあけせみれもてはにの"
_JAPANESE = ("".join(map(chr, [*map(ord, _KANA), *range(0x3041, 0x30FD)])),)

# The likeliest encodings come first, and win a tie.
_LATIN_SCRIPT = {
    "cp1252": _WESTERN,
    "cp1250": _CENTRAL,
    "iso8859-2": _CENTRAL,
    "cp1254": _TURKISH,
    "iso8859-15": _WESTERN,
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
    "cp1257": _BALTIC,
    "cp852": _CENTRAL,
}
_OTHER_SCRIPTS = {
    "cp1251": _CYRILLIC,
    "koi8-u": _CYRILLIC,
    "cp866": _CYRILLIC,
    "iso8859-5": _CYRILLIC,
    "cp1253": _GREEK,
    "iso8859-7": _GREEK,
    "cp1255": _HEBREW,
    "cp1256": _ARABIC,
    "cp874": _THAI,
}
_DOUBLE_BYTE = {"cp932": _JAPANESE, "euc-jp": _JAPANESE}

_PUNCTUATION = "’‘“”„–—…•«»°©®™£€§¿¡·´\xa0"
_PUNCTUATION_SURPRISE = 6.0
_STRAY_LETTER_SURPRISE = 9.0
_STRAY_SYMBOL_SURPRISE = 14.0
# Most legacy files are in cp1252, so another encoding has to win clearly.
_HEAD_START = 6.0
_DISCOUNT = 0.9
_MAX_MEAN_SURPRISE = 4.2
_MIN_EVIDENCE_TO_REFUSE = 16
_MAX_SAMPLED_WORDS = 4000

_ASCII_LETTER = re.compile(rb"[A-Za-z]")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,64}")
_HIGH_PAIR = re.compile(rb"[\x80-\xff]{2}")
_UTF8_PAIR = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|\xe2\x80")  # a letter or punctuation
# In cp1252 these are † ‡ • ¤ ¦ § « ¬ ¶ · » × ÷.
_SIGN = re.compile(rb"(?<=[ -~])[\x86\x87\x95\xa4\xa6\xa7\xab\xac\xb6\xb7\xbb\xd7\xf7](?=[ -~])")
_MAX_HELD = 1 << 16


def guess_encoding(sample: bytes, name: str) -> str | None:
    """Return the legacy encoding of a sample, or None if it is UTF-8 with some bad bytes."""
    lines = [line for line in sample.splitlines() if not line.isascii()]
    if sign := _separator(sample):
        lines = [line.replace(sign, b" ") for line in lines]
    words = [word for line in lines for word in _WORD.findall(line) if not word.isascii()]
    words = words[:: len(words) // _MAX_SAMPLED_WORDS + 1]
    legacy = [word for word in words if _as_utf8(word) is None]
    if sign and not legacy:
        return "cp1252"
    if 2 * len(legacy) <= len(words):
        return None
    text = b" ".join(legacy)
    surprises = {
        encoding: _surprise(text.decode(encoding, "replace"), languages)
        for encoding, languages in _candidates(legacy).items()
        if not sign.decode(encoding, "replace").isalpha()
    }
    surprises["cp1252"] = _DISCOUNT * surprises["cp1252"] - _HEAD_START
    best = min(surprises, key=surprises.__getitem__)
    evidence = sum(byte > 127 for byte in text)
    unlike_any = surprises[best] > _MAX_MEAN_SURPRISE * evidence
    if unlike_any and evidence >= _MIN_EVIDENCE_TO_REFUSE and _mostly_pairs(legacy):
        raise EncodingError(
            f"{name} is not UTF-8, and its encoding cannot be guessed; "
            "name the encoding, or save the file as UTF-8"
        )
    return best


def _separator(sample: bytes) -> bytes:
    """Return the sign that parts a word from its tags on nearly every line, if one does.

    Elsewhere it may be a letter, but no language has a letter that stands once in every word.
    """
    lines = [line for line in sample.splitlines()[-_MAX_SAMPLED_WORDS:] if line]
    signs = Counter(found[0] for line in lines if len(found := _SIGN.findall(line)) == 1)
    return next((sign for sign, count in signs.items() if count >= max(3, 0.8 * len(lines))), b"")


def decode(blocks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """Decode in a guessed encoding, but for UTF-8 lines that were pasted or joined on."""
    held = b""
    for block in blocks:
        data = held + block
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if len(data) - end > _MAX_HELD:  # a very long line: any byte below "0" ends a character
            end = max(map(data.rfind, (b" ", b",", b"\t"))) + 1
            end = end if len(data) - end <= _MAX_HELD else len(data)
        held = data[end:]
        yield _decode_lines(data[:end], encoding)
    yield _decode_lines(held, encoding)


def _decode_lines(data: bytes, encoding: str) -> str:
    if not _UTF8_PAIR.search(data):
        return data.decode(encoding, "replace")
    return "".join(_decode_line(line, encoding) for line in data.splitlines(keepends=True))


def _decode_line(line: bytes, encoding: str) -> str:
    """Legacy bytes can be valid UTF-8 by chance (PÓŁ in cp1250), so the two readings compete."""
    legacy = line.decode(encoding, "replace")
    utf8 = _as_utf8(line)
    if utf8 is None or not _UTF8_PAIR.search(line):
        return legacy
    languages = (_LATIN_SCRIPT | _OTHER_SCRIPTS | _DOUBLE_BYTE)[encoding]
    return min(legacy, utf8, key=lambda text: _surprise(text, languages))


def _as_utf8(data: bytes) -> str | None:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None


def _mostly_pairs(words: list[bytes]) -> bool:
    return 2 * sum(1 for word in words if _HIGH_PAIR.search(word)) > len(words)


def _candidates(words: list[bytes]) -> dict[str, tuple[str, ...]]:
    """Accented letters stand among ASCII ones; the letters of other scripts stand together."""
    if not _mostly_pairs(words):
        return _LATIN_SCRIPT
    if 2 * sum(1 for word in words if _ASCII_LETTER.search(word)) > len(words):
        return _LATIN_SCRIPT | _DOUBLE_BYTE
    return {"cp1252": _WESTERN} | _OTHER_SCRIPTS | _DOUBLE_BYTE


def _surprise(text: str, languages: tuple[str, ...]) -> float:
    """Return how unlikely the text is in the language that suits it best."""
    counts = [item for item in Counter(text).items() if not item[0].isascii()]
    return min(
        sum(count * (letters.get(char) or _stray_surprise(char)) for char, count in counts)
        for letters in map(_letter_surprises, languages)
    )


def _stray_surprise(char: str) -> float:
    if char in _PUNCTUATION:
        return _PUNCTUATION_SURPRISE
    is_letter = unicodedata.category(char) in ("Ll", "Lu", "Lo", "Mn")
    return _STRAY_LETTER_SURPRISE if is_letter else _STRAY_SYMBOL_SURPRISE


@cache
def _letter_surprises(language: str) -> dict[str, float]:
    weights = {char: 1 / rank for rank, char in enumerate(dict.fromkeys(language), 3)}
    total = sum(weights.values())
    surprises = {char: math.log(total / weight) for char, weight in weights.items()}
    # Capitals are a little rarer, which tells apart encodings that swap the cases.
    return {char.upper(): surprise + 0.2 for char, surprise in surprises.items()} | surprises
