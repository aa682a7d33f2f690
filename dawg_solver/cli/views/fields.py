"""A list of words with all that the options add to them: as tab-separated lines, or as JSON."""

from __future__ import annotations

from dawg_solver.cli.streams import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterable

    from dawg_solver.cli.views.answer import Answer
    from dawg_solver.lexicon import Lexicon
    from dawg_solver.lexicon.hooks import Hooks
    from dawg_solver.tiles import TileSet


def piped_lines(answer: Answer) -> list[str]:
    """A line for each word, or for each set."""
    args, lexicon = answer.args, answer.lexicon
    words = list(map(printable, answer.spellings())) if args.spelled else answer.words
    numbers: list[Iterable[int]] = []
    if answer.has_scores:
        numbers.append(word.score for word in answer.scored())
    if args.rank:
        numbers.append(answer.ranks())
    after = [list(map(str, column)) for column in numbers]
    if answer.sets is not None and not (args.hooks or args.notes):
        return _bare_sets(answer, words, after)
    if args.hooks:
        words = hooks_lines(lexicon.tiles, map(lexicon.hooks, answer.words), words)
    if args.notes:
        after.append([printable(lexicon.note(word)) for word in answer.words])
    lines = list(map("\t".join, zip(words, *after, strict=True))) if after else words
    if answer.sets is None:
        return lines
    return ["\t".join([heading, *alike]) for heading, alike in answer.in_sets(lines)]


def _bare_sets(answer: Answer, words: list[str], numbers: list[list[str]]) -> list[str]:
    """The words of a set share one field, unless a spelling holds a space, and their numbers."""
    gap = "\t" if any(" " in word for word in words) else " "
    rows = answer.in_sets(list(zip(words, *numbers, strict=True)))
    return [
        "\t".join([heading, gap.join([row[0] for row in alike]), *alike[0][1:]])
        for heading, alike in rows
    ]


def hooks_lines(tiles: TileSet, hooks: Iterable[Hooks], shown: list[str]) -> list[str]:
    """For each word: its front hooks, its text in `shown`, and its back hooks."""
    join = "".join if len("".join(tiles.alphabet)) == len(tiles.alphabet) else tiles.join
    return [
        f"{join(front)}\t{text}\t{join(back)}"
        for text, (front, back) in zip(shown, hooks, strict=True)
    ]


def json_records(answer: Answer) -> list[dict[str, object]]:
    """An object for each word."""
    return with_columns([word.to_dict() for word in answer.scored()], _json_columns(answer))


def with_columns(
    records: list[dict[str, object]], columns: dict[str, Iterable[object]]
) -> list[dict[str, object]]:
    """Add to each record its value from each column."""
    for key, column in columns.items():
        for record, value in zip(records, column, strict=True):
            record[key] = value
    return records


def _json_columns(answer: Answer) -> dict[str, Iterable[object]]:
    args, lexicon, words = answer.args, answer.lexicon, answer.words
    columns: dict[str, Iterable[object]] = {}
    if args.alphagrams:
        columns["alphagram"] = map(lexicon.tiles.alphagram, words)
    if getattr(args, "by_tile", False):
        columns["added"] = [added for added, alike in answer.in_sets(words) for _ in alike]
    if args.sort == "probability":
        combinations = lexicon.tiles.combinations
        columns["combinations"] = [combinations(word, blanks=args.bag_blanks) for word in words]
    if args.rank:
        columns["rank"] = answer.ranks()
    columns |= stored_columns(lexicon, words, args)
    if args.hooks:
        hooks = list(map(lexicon.hooks, words))
        columns["front"], columns["back"] = [h.front for h in hooks], [h.back for h in hooks]
    if args.notes:
        columns["note"] = map(lexicon.note, words)
    return columns


def stored_columns(
    lexicon: Lexicon, words: list[str], args: Namespace
) -> dict[str, Iterable[object]]:
    """The weights and the spellings of words, where the options call for them."""
    columns: dict[str, Iterable[object]] = {}
    if args.sort == "weight" or args.min_weight is not None:
        columns["weight"] = map(lexicon.weight, words)
    if args.spelled:
        columns["spelling"] = [(*lexicon.spellings(word), word)[0] for word in words]
    return columns
