"""Dictionaries: Hunspell's, Scrabble3D's and Android's, lemma lists, and words with their tags."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import repeat

from dawg_solver.errors import WordListError
from dawg_solver.files.text import DAMAGED
from dawg_solver.formats.wordlist.cells import NUMBER, PADDING, share
from dawg_solver.formats.wordlist.list_file import UNLIKE, Batch, Entry, Items, ListFile

_FORMS_A_BATCH = 500
_SECTION = r"\[(\w+)\]"
_COMBINED = r"(word|bigram|shortcut|ngram|prev_word\[\d+\]|(?:\w+=.*,)?dictionary)="

_JOINT = r"->|=>|→|(?<= )[A-Z]\??:"  # between a head word and its forms
_WEAK_JOINT = r": | = |\t"
_AROUND = PADDING + "()@~+-!"
_Family = tuple[str, str, list[str]]  # a head word, which an indented line lacks; weight; forms


def is_scrabble3d(file: ListFile) -> bool:
    texts = [text.lower() for text in file.texts if text[0] != ";"]
    if "[words]" in texts:
        return bool(re.fullmatch(_SECTION, texts[0]))
    return texts[:1] == ["[header]"] and "[categories]" in texts  # they may fill the sample


def read_scrabble3d(file: ListFile) -> Items:
    """Sections as in an INI file, and `WORD=meaning;category` in [Words]."""
    section, locked = "words", False
    stand_ins: dict[int, str] = {}  # single characters for the tiles of several, such as CH
    for number, text in file.entry_lines():
        key, _, value = map(str.strip, re.sub(r";\d*$", "", text).partition("="))
        if text[0] == ";":
            continue
        if text[0] == "[" and (heading := re.fullmatch(_SECTION, text)):
            section = heading[1].lower()
        elif section == "header" and key.lower() == "key":
            locked = bool(value)
        elif section == "replace":
            short, long = sorted((key, value), key=lambda part: (len(part), part.isalpha()))
            stand_ins |= {ord(short): long} if len(short) == 1 else {}
        elif section == "words":
            word = key.translate(stand_ins)
            if locked and not (word.isalpha() and word.isupper()):
                raise WordListError(
                    f"{file.name} is a Scrabble3D dictionary whose words are encrypted; "
                    "ask its author for a plain list"
                )
            yield Entry(number, word, value)


def is_combined(file: ListFile) -> bool:
    has_words = any(map(str.startswith, file.texts, repeat("word=")))
    return has_words and share(re.compile(_COMBINED).match, file.texts) >= 0.9


def read_combined(file: ListFile) -> Items:
    """The source of an Android keyboard's dictionary: ` word=otter,f=200`, and bigrams below."""
    misspellings = 0
    for number, text in file.entry_lines():
        if not (kind := re.match(_COMBINED, text)):
            yield Entry(number, text, fault=UNLIKE)
        elif kind[1] == "word":
            fields = dict(field.partition("=")[::2] for field in re.split(r",\s*(?=\w+=)", text))
            if fields.get("not_a_word") == "true" or "nonword" in fields.get("flags", ""):
                misspellings += 1
            else:
                yield Entry(number, fields["word"], weight=fields.get("f", ""))
    file.weight_column = "the field f"
    if misspellings:
        file.remarks.append(f"left out {misspellings:,} marked as not a word")


def is_tagged(file: ListFile) -> bool:
    sign = _tag_sign(file)
    tags = [text.partition(sign)[2] for text in file.texts if sign in text]
    # AC/DC, ice_cream: these are tags only if the same few recur.
    if sign in "/_" and (3 * len(set(tags)) > len(tags) or not "".join(tags).isupper()):
        return False
    return sum(sign == "\\" or len(tag.split()) == 1 for tag in tags) >= max(
        2, 0.8 * len(file.texts)
    )


def read_tagged(file: ListFile) -> Items:
    r"""A word, one sign, and its tags: `bake\Vti`, as in Moby's parts of speech."""
    sign = _tag_sign(file)
    return (Entry(number, *text.partition(sign)[::2]) for number, text in file.entry_lines())


def _tag_sign(file: ListFile) -> str:
    tagged = re.compile(r"[^\t,;|:]+?(::|[\\×÷◊§¦¬•¤†‡¶«»°±^~*#@/_])[^\s\\×]").match
    signs = Counter(match[1] for match in map(tagged, file.texts) if match)
    return next((sign for sign, count in signs.items() if 2 * count > len(file.texts)), "\\")


def is_lemmas(file: ListFile) -> bool:
    return _lemma_style(file) is not None


def read_lemmas(file: ListFile) -> Items:
    """Head words with their forms, all of which are words.

    The forms follow an arrow (`walk/900 -> walked,walks`), a part of speech
    (`walk V: walked | walks`), a colon or a tab, or stand indented below.
    """
    style = _lemma_style(file) or (_JOINT, False)
    file.weight_column = "the numbers after the head words"
    for number, line in file.entry_lines(trim=False):
        if _has_words(line):
            head, weight, forms = _family(line, *style)
            yield from [Entry(number, head, weight=weight)] * bool(head)
            yield from (Entry(number, f, fault="doubtful" * f.endswith("?")) for f in forms)


def _lemma_style(file: ListFile) -> tuple[str, bool] | None:
    """Return what follows a head word, and whether spaces part the forms."""
    lines = list(filter(_has_words, file.entries))
    styles = [(_JOINT, False), (_JOINT, True), (_WEAK_JOINT, False)]
    return next((style for style in styles if _are_lemmas(lines, *style)), None)


def _are_lemmas(lines: list[str], joint: str, spaced: bool) -> bool:
    marked = list(filter(re.compile(rf"^\s|{joint}").search, lines))
    if len(marked) < len(lines) / 20 and not any(re.match(r"\s+\w+(, ?\w+)+$", t) for t in marked):
        return False
    if joint is _WEAK_JOINT and any(line.count("\t") > 1 for line in lines):
        return False  # a table
    families = [_family(line, joint, spaced) for line in lines]
    heads = [head for head, _, _ in families if head]
    forms = [form for family in families for form in family[2]]
    if share(re.compile(r"[\t,;|:]").search, heads) > 0.1:
        return False
    if share(lambda head: " " in head, heads) > 0.5 or share(lambda form: " " in form, forms) > 0.2:
        return False
    if any(map(re.compile(r"[^\s/]+/\d+\s*->").match, lines)):
        return True
    # Forms tend to begin as their head word does, unlike definitions and translations. Irregular
    # ones, such as geese, mostly share the initial.
    kinships = _kinships(families, lambda head: max(2, len(head) // 2))
    if joint is _JOINT and share(any, kinships) >= 0.25:
        kinships = _kinships(families, lambda _: 1)
    # The weaker signs also stand before a note, so they take several forms a line, mostly akin.
    several = len(forms) >= 1.5 * len(kinships) and sum(map(sum, kinships)) >= 0.6 * len(forms)
    return share(any, kinships) >= 0.6 and (several or (joint is _JOINT and not spaced))


def _kinships(families: list[_Family], stem_length: Callable[[str], int]) -> list[list[bool]]:
    """For each line with forms, which of them start as the last head word does."""
    last, kinships = "", []
    for head, _, forms in families:
        last = head.lower() or last
        stem, lowered = last[: stem_length(last)], map(str.lower, forms)
        kinships.append([last not in ("", form) and form.startswith(stem) for form in lowered])
    return list(filter(None, kinships))


def _has_words(line: str) -> bool:
    """Whether a line is neither a remark nor a rule between bands of frequency."""
    text = line.strip(PADDING)
    return text[0] != ";" and not (text[0] == "-" and re.fullmatch(r"-{3,}[\d\s]*-{3,}", text))


def _family(line: str, joint: str, spaced: bool) -> _Family:
    text = re.sub(r"(?:-> ?)?\[[^\[\]]*\]|\{[^{}]*\}", "", line)  # references and explanations
    head, *rest = re.split(joint, text, maxsplit=1)
    if not rest and line[0].isspace():
        head, rest = "", [text]
    counted = re.fullmatch(rf"(.+)[/ ]({NUMBER})", head.strip(PADDING))
    word, weight = counted.groups() if counted else (head, "")
    cells = map(str.strip, re.split(r"[,;|/\t]|\s\s", "".join(rest)))
    parts = (part for cell in cells for part in re.split(r" \(| [\d.]+$", cell))
    forms = (form.strip(_AROUND) for part in parts for form in (part.split() if spaced else [part]))
    return word.strip(_AROUND), weight, list(filter(None, forms))


def is_hunspell(file: ListFile) -> bool:
    """Its signature is the .aff file, or the number of stems above them."""
    if file.affix_file or _is_affix_file(file):
        return True
    stem = re.compile(r"""[^\s/,;|"{\[]+/[^\s/]+(?:\s+(?!\s|->).*)?""")
    if file.texts[0].isdigit():
        return share(stem.fullmatch, file.texts) > 0.1
    # Without either, a slash is a flag's only in a line that has nothing else.
    return share(re.compile(r"[\w'’.-]+/[A-Za-z]+(?:\s+\w\w:\S+)*").fullmatch, file.texts) > 0.5


def _is_affix_file(file: ListFile) -> bool:
    is_named_so = file.name.lower().endswith(".aff")
    return is_named_so and any(re.match(r"(?:SET|TRY|[PS]FX)\s", text) for text in file.texts)


def read_hunspell(file: ListFile) -> Items:
    """Stems with flags, which the .aff file beside them turns into words."""
    if _is_affix_file(file):
        raise WordListError(f"{file.name} holds Hunspell's affixes; give the .dic file beside it")
    if file.affix_file is None:
        raise WordListError(
            f"{file.name} is a Hunspell dictionary, which holds stems, not word forms; to expand "
            "it, give it as a file NAME.dic that has its NAME.aff beside it"
        )
    from dawg_solver.formats.hunspell.dictionary import Dictionary

    file.remarks.append(
        "stored the forms that affixes give, and ignored forbidden words and pieces of compounds; "
        "free compounds are left out"
    )
    lines = [line for first, some in file.batches(paced=False) for line in enumerate(some, first)]
    yield from (Entry(n, line, fault="undecodable") for n, line in lines if DAMAGED in line)
    dictionary = Dictionary(file.affix_file, [line for line in lines if DAMAGED not in line[1]])
    for numbers, words in dictionary.forms(_FORMS_A_BATCH):
        yield Batch.of_words(numbers, words)
        file.progress(numbers[-1] / len(lines))
    file.progress(1)
