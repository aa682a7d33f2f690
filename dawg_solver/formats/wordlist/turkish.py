"""Outside Turkish and its kin, the dotless i and i have the same capital, and would merge."""

from dataclasses import replace

from dawg_solver.errors import WordListError
from dawg_solver.formats.wordlist.account import Account
from dawg_solver.formats.wordlist.cures import trial
from dawg_solver.formats.wordlist.file import ListFile
from dawg_solver.formats.wordlist.rules import Rules
from dawg_solver.formats.wordlist.sieve import Sieve
from dawg_solver.tiles import TileSet
from dawg_solver.tiles.spelling import DOTLESS

_TURKISH_SHARE = 0.02  # of words with a dotless i; in Turkish it is about a third


def check_dotless(file: ListFile, sieve: Sieve, account: Account) -> None:
    """Refuse to merge the two letters unasked in a Turkish list, and else own up to it."""
    if sieve.word_of(DOTLESS) != sieve.word_of("i"):
        return
    rules = sieve.rules
    asked_for = rules.tiles is not None or rules.strip_accents
    if asked_for or account.dotless < max(2, _TURKISH_SHARE * account.taken):
        file.remarks.append(
            f"merged {DOTLESS} with i in {account.dotless:,} of its words "
            "(--tiles turkish keeps them apart)"
        )
        return
    own_tiles = 'a tile set of your own with "i" = "İ" under [upper] keeps them apart'
    advice = "choose --tiles turkish" if _suits_turkish(file, rules) else own_tiles
    raise WordListError(
        f"{file.name} looks Turkish, and its {DOTLESS} and i would both become I; {advice}, "
        "or let them merge with --strip-accents"
    )


def _suits_turkish(file: ListFile, rules: Rules) -> bool:
    """Whether the Turkish tiles can spell nearly all the words of the sample."""
    with_tiles = trial(file, file.request, replace(rules, tiles=TileSet.load("turkish")))[1]
    return len(with_tiles) >= 0.9 * len(trial(file, file.request, rules)[1])
