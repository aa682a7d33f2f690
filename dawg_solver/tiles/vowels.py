"""Vowels and accents, for tile sets that do not say which they are."""

import unicodedata
from functools import cache

_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC"}
_SIGNS = {"COMBINING", "MODIFIER"}  # accents and apostrophes, which belong to no one script
# In upper case where there is one. An accent changes nothing, but for the exceptions below.
_VOWELS = (
    "AEIOUÆØŒƏƎƐƆƗƖꞮƜƟƱɄɅⱭⱯⱰꞫȢȺɆɎꞶꜲꜴꜶꝊꝌꝎɘɚɝɞɤɶɷʏᵻᵿ"  # Latin
    "ΑΕΗΙΟΥΩ"  # Greek
    "АЕИОУЫЭЮЯЄІӘӨҮҰӔԐԘѠѢѤѦѨѪѬѴѸѺꙊꙐꙖ"  # Cyrillic
)
_VOWELS_IF_ACCENTED = "YW"  # as in Czech and Welsh
_SEMIVOWELS = "ЙйЎў"  # Unicode takes them for vowels with an accent


def is_vowel(letter: str) -> bool | None:
    """Whether a letter, with any accents, is a vowel. None if its script is not known here."""
    parts = unicodedata.normalize("NFKD", letter).upper()
    base, accents = parts[0], parts[1:]
    script = unicodedata.name(base, "").partition(" ")[0]
    if script not in _SCRIPTS:
        return False if script in _SIGNS else None
    if base in _VOWELS_IF_ACCENTED:
        return bool(accents)
    return base in _VOWELS and letter[0] not in _SEMIVOWELS


def without_accents(text: str) -> str:
    """The text without accents, Hebrew points and Arabic vowel marks, in the same case.

    Letters that are more than a letter and an accent stay: Ø, Ł, ß, Й, and those with a hamza.
    """
    if text.isascii():
        return text
    return "".join(map(_bare, unicodedata.normalize("NFC", text)))


@cache
def _bare(character: str) -> str:
    if _is_point(character):
        return ""
    parts = unicodedata.normalize("NFD", character)
    if character in _SEMIVOWELS or not any(map(is_accent, parts)):
        return character
    if not (character.isalpha() or is_accent(character)):  # such as ≠
        return character
    return "".join([part for part in parts if not is_accent(part)])


def _is_point(character: str) -> bool:
    """Whether everyday writing leaves this out: a mark of Hebrew, Arabic, Syriac or Cyrillic."""
    if "\u0483" <= character <= "\u074a" or "\u08d3" <= character <= "\u08ff":
        return unicodedata.category(character) == "Mn" or character == "\N{ARABIC TATWEEL}"
    return character == "\N{HEBREW POINT JUDEO-SPANISH VARIKA}"


def is_accent(character: str) -> bool:
    """Whether this is one of the combining marks that belong to no one script."""
    return "\u0300" <= character <= "\u036f"
