import random

import pytest
from fuzzing import SCALE

from dawg_solver.errors import PuzzleError
from dawg_solver.puzzles.emails import sort_addresses, split_address

CHALLENGE = [
    "name@example.org",
    "rjt@cpan.org",
    "Name@example.org",
    "rjt@CPAN.org",
    "user@alpha.example.org",
]


def test_the_challenge():
    assert sort_addresses(CHALLENGE) == [
        "user@alpha.example.org",
        "rjt@cpan.org",
        "rjt@CPAN.org",
        "Name@example.org",
        "name@example.org",
    ]


def test_unique_keeps_the_first_of_equal_addresses():
    assert sort_addresses(iter(CHALLENGE), unique=True) == [
        "user@alpha.example.org",
        "rjt@cpan.org",
        "Name@example.org",
        "name@example.org",
    ]


def test_only_case_is_ignored_in_a_domain():
    addresses = ["a@strasse.de", "a@straße.de", "a@ÉCOLE.fr", "a@école.fr"]
    assert sort_addresses(addresses, unique=True) == addresses[:3]


@pytest.mark.parametrize(
    ("mailbox", "domain"),
    [
        ("a@b", "example.org"),
        ('"a b, <c>@\\""', "example.org"),
        ("o'neil+tag", "localhost"),
        ("root", "[IPv6:2001:db8::1]"),
        ("用户", "例子.example"),
    ],
)
def test_an_address_splits_at_the_last_at_sign(mailbox, domain):
    assert split_address(f"{mailbox}@{domain}") == (mailbox, domain)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no @"),
        ("example.org", "no @"),
        ("@example.org", "before the @"),
        ("a@b@", "after the @"),
        ("a\0@example.org", "invisible"),
        ("a@example.org\tb@example.org", "invisible"),
        ("a@exam\N{ZERO WIDTH SPACE}ple.org", "invisible"),
        ("a\N{REPLACEMENT CHARACTER}@example.org", "damaged"),
        ("A Name <a@example.org>", "a space"),
        ("a@example.org,b@example.org", "one of"),
        ("a@example.org;", "one of"),
        ('"a@example.org"', "one of"),
        pytest.param('""' * 50_000 + " @example.org", "a space", id="huge"),
    ],
)
def test_what_is_no_address(text, cause):
    with pytest.raises(PuzzleError, match=cause) as refusal:
        sort_addresses(["a@example.org", text])
    assert len(str(refusal.value)) < 200


@pytest.mark.parametrize("addresses", ["a@example.org", [b"a@example.org"], [None]])
def test_wrong_types(addresses):
    with pytest.raises(TypeError):
        sort_addresses(addresses)


def test_the_order_is_that_of_two_stable_sorts():
    rng = random.Random(62)

    def part(characters):
        return "".join(rng.choices(characters, k=rng.randint(1, 3)))

    pairs = [(part("aA!@"), part("aA.!")) for _ in range(3000)]
    addresses = ["@".join(pair) for pair in pairs]
    pairs.sort(key=lambda pair: pair[0])
    pairs.sort(key=lambda pair: pair[1].lower())
    firsts = {}
    for mailbox, domain in pairs:
        firsts.setdefault((mailbox, domain.lower()), f"{mailbox}@{domain}")
    assert sort_addresses(addresses) == ["@".join(pair) for pair in pairs]
    assert sort_addresses(addresses, unique=True) == list(firsts.values())


def test_fuzz_mutated_addresses_lose_nothing_or_are_refused():
    rng, accepted = random.Random(62), 0
    for address in rng.choices(CHALLENGE, k=3000 * SCALE):
        at = rng.randrange(len(address))
        mutant = address[:at] + rng.choice('@"\\ ,\0\né') + address[at + rng.randrange(9) :]
        try:
            mailbox, domain = split_address(mutant)
        except PuzzleError:
            continue
        assert f"{mailbox}@{domain}" == mutant
        assert mailbox
        assert domain
        assert not set(domain) & set('@" ,\0\n')
        accepted += 1
    assert accepted > 100
