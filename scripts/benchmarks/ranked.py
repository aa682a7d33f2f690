"""Completion, near misses and Boggle, against pypruningradixtrie, SymSpell and hybrid-boggle."""

import importlib
import random
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from types import ModuleType

import symspellpy
from pypruningradixtrie.insert import insert_term
from pypruningradixtrie.trie import PruningRadixTrie

from benchmarks.measure import Row, check_agreement, times_each
from dawg_solver import Lexicon


def _plain(word: str) -> bool:
    return word.isascii() and word.isalpha() and word.islower()


def _counts(most: int | None) -> dict[str, int]:
    """Symspellpy's commonest words, without the few that have an apostrophe."""
    text = (files("symspellpy") / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    rows = [line.split() for line in text.splitlines()[:most]]
    return {word: int(count) for word, count in rows if _plain(word)}


def _typos(count: int) -> list[str]:
    text = (files("codespell_lib") / "data/dictionary.txt").read_text("utf-8")
    typos = [line.partition("->")[0] for line in text.splitlines()]
    return random.Random(1).sample(list(filter(_plain, typos)), count)


def _completion(counts: dict[str, int], lexicon: Lexicon, count: int) -> Row:
    rival = PruningRadixTrie()
    for word, weight in counts.items():
        insert_term(rival, word, weight)
    source = random.Random(2)
    typed = [word[: source.randint(1, 4)] for word in source.sample(list(counts), count)]
    prefixes = list(dict.fromkeys(typed))
    theirs = partial(rival.get_top_k_for_prefix, top_k=10)
    check_agreement(  # by weight, since the rival breaks ties in no stated way
        prefixes,
        lambda prefix: [found.weight for found in lexicon.complete(prefix)],
        lambda prefix: [found.score for found in theirs(prefix)],
    )
    our_time, their_time = times_each(prefixes, lexicon.complete, theirs)
    return Row("`complete`, top 10", our_time, "pypruningradixtrie", their_time, 30, 100)


def _completion_with_a_typo(counts: dict[str, int], lexicon: Lexicon, count: int) -> Row:
    """Prefixes of 3 to 8 letters as they were meant, and with one letter replaced."""
    source = random.Random(4)
    pairs = []
    for word in source.sample([word for word in counts if len(word) >= 3], count):
        meant = word[: source.randint(3, 8)]
        at = source.randrange(len(meant))
        pairs.append((meant, meant[:at] + source.choice(ascii_lowercase) + meant[at + 1 :]))
    ours, plain = times_each(
        pairs,
        lambda pair: lexicon.complete(pair[1], distance=1),
        lambda pair: lexicon.complete(pair[0]),
    )
    return Row("`complete` with `distance=1`, top 10", ours, "`complete`", plain, 1 / 20, 1 / 8)


def _built(folder: Path, name: str) -> ModuleType:
    sys.path.append(str(folder))
    return importlib.import_module(name)


def _near_misses(
    module: ModuleType, counts: dict[str, int], lexicon: Lexicon, typos: list[str], distance: int
) -> Iterator[Row]:
    """The module is symspellpy, or SymSpellCppPy, which has the same calls."""
    name, all_of_them, top = module.__name__, module.Verbosity.ALL, module.Verbosity.TOP
    with TemporaryDirectory() as folder:
        path = Path(folder, "counts.txt")
        path.write_text("".join(f"{word} {count}\n" for word, count in counts.items()), "ascii")
        start = time.process_time()
        rival = module.SymSpell(max_dictionary_edit_distance=distance)
        rival.load_dictionary(str(path), 0, 1)
    remark = f"{name} took {time.process_time() - start:.1f} s to set up for {distance}."
    every, best = (partial(rival.lookup, verbosity=v) for v in (all_of_them, top))
    near = partial(lexicon.similar, distance=distance)
    check_agreement(  # the rival lists some short words twice, the second time too far away
        typos,
        lambda typo: [(found.word.lower(), found.distance) for found in near(typo)],
        lambda typo: {found.term: found.distance for found in every(typo)[::-1]}.items(),
    )
    check_agreement(
        typos,
        lambda typo: [(found.distance, found.weight) for found in near(typo, limit=1)],
        lambda typo: [(found.distance, found.count) for found in best(typo)],
    )
    unaided = Lexicon.from_bytes(lexicon.to_bytes(), index="never")
    ours, alone, theirs, our_best, their_best = times_each(
        typos,
        lambda typo: lexicon.similar(typo, distance=distance),
        lambda typo: unaided.similar(typo, distance=distance),
        lambda typo: rival.lookup(typo, all_of_them),
        lambda typo: lexicon.similar(typo, distance=distance, limit=1),
        lambda typo: rival.lookup(typo, top),
    )
    work, targets = f"`similar`, all within {distance}", () if module is symspellpy else (3.5, 10)
    yield Row(work, ours, name, theirs, *targets, remark=remark)
    yield Row(f"{work}, walk alone", alone, name, theirs)
    yield Row(f"`similar`, the best within {distance}", our_best, name, their_best, *targets)


def _grids(options: Namespace) -> Iterator[Row]:
    """Grids drawn from the bag of tiles. The rival writes the cell QU as q, in words too."""
    if not (folder := options.boggle):
        print("No row for `grid_words`: --boggle names no build of hybrid-boggle.", file=sys.stderr)
        return
    cpp_boggle = _built(folder, "cpp_boggle")
    words = [word.lower() for word in options.word_list if len(word) >= 3]
    spelled = [word.replace("qu", "q") for word in words if word.count("q") == word.count("qu")]
    trie = cpp_boggle.Trie.create_from_wordlist(spelled)
    rival = cpp_boggle.Boggler44(trie)
    lexicon, source = Lexicon.from_words(options.word_list), random.Random(3)
    bag = [tile.lower() for tile in lexicon.tiles.bag if tile != "?"]
    boards = ["".join(source.sample(bag, 16)) for _ in range(100 if options.quick else 5000)]
    grids = {
        board: "/".join([board[at : at + 4] for at in range(0, 16, 4)]).replace("q", "[qu]")
        for board in boards
    }
    check_agreement(
        boards,
        lambda board: [sum(found.points for found in lexicon.grid_paths(grids[board]))],
        lambda board: [rival.score(board)],
    )
    ours, theirs = times_each(
        boards, lambda board: lexicon.grid_words(grids[board]), lambda board: rival.score(board)
    )
    yield Row("`grid_words`, 4x4", ours, "hybrid-boggle, score only", theirs, 1, 2)


def rows(options: Namespace) -> Iterator[Row]:
    counts = _counts(3000 if options.quick else None)
    lexicon = Lexicon.from_words(counts, weights=counts, index="now")
    yield _completion(counts, lexicon, 200 if options.quick else 8000)
    yield _completion_with_a_typo(counts, lexicon, 200 if options.quick else 8000)
    typos = _typos(200 if options.quick else 3000)
    rival = _built(options.symspell, "SymSpellCppPy") if options.symspell else symspellpy
    for distance in (1, 2):
        yield from _near_misses(rival, counts, lexicon, typos, distance)
    yield from _grids(options)
