"""Which letters of the Latin, Greek and Cyrillic alphabets are vowels, for sets that do not say."""

import unicodedata

_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC"}
_SIGNS = {"COMBINING", "MODIFIER"}  # accents and apostrophes, which belong to no one script
# In upper case where there is one. An accent changes nothing, but for the exceptions below.
_VOWELS = (
    "AEIOUÆØŒƏƎƐƆƗƖꞮƜƟƱɄɅⱭⱯⱰꞫȢȺɆɎꞶꜲꜴꜶꝊꝌꝎɘɚɝɞɤɶɷʏᵻᵿ"  # Latin
    "ΑΕΗΙΟΥΩ"  # Greek
    "АЕИОУЫЭЮЯЄІӘӨҮҰӔԐԘѠѢѤѦѨѪѬѴѸѺꙊꙐꙖ"  # Cyrillic
)
_VOWELS_IF_ACCENTED = "YW"  # as in Czech and Welsh
SEMIVOWELS = "ЙйЎў"  # Unicode takes them for vowels with an accent


def is_vowel(letter: str) -> bool | None:
    """Whether a letter, with any accents, is a vowel. None if its script is not known here."""
    parts = unicodedata.normalize("NFKD", letter).upper()
    base, accents = parts[0], parts[1:]
    script = unicodedata.name(base, "").partition(" ")[0]
    if script not in _SCRIPTS:
        return False if script in _SIGNS else None
    if base in _VOWELS_IF_ACCENTED:
        return bool(accents)
    return base in _VOWELS and letter[0] not in SEMIVOWELS
