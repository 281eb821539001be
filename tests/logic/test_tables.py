"""The join table, projection and the determiners' signatures, derived by brute force over small sets."""

from collections import defaultdict
from functools import cache
from itertools import product

import pytest

from naturalli.logic.grammar import grammar_of
from naturalli.logic.quantities import determiner
from naturalli.logic.relations import JOIN, Rel
from naturalli.logic.signature import DOWN, NEITHER, UP, Signature

# Whether x is within y, y is within x, they are disjoint, and they exhaust the universe.
PROMISES = {
    Rel.EQUIVALENT: (True, True, False, False),
    Rel.FORWARD: (True, False, False, False),
    Rel.REVERSE: (False, True, False, False),
    Rel.NEGATION: (False, False, True, True),
    Rel.ALTERNATION: (False, False, True, False),
    Rel.COVER: (False, False, False, True),
    Rel.INDEPENDENT: (False, False, False, False),
}
RELATIONS = {promises: relation for relation, promises in PROMISES.items()}
SIGNATURES = [Signature(*kind) for kind in product((UP, DOWN), (False, True), (False, True))] + [Signature(NEITHER)]


def facts(x, y, universe):
    """Sets are bit masks."""
    return x & ~y == 0, y & ~x == 0, x & y == 0, x | y == universe


def pairs(relation, universe):
    sets = product(range(universe + 1), repeat=2)
    return [(x, y) for x, y in sets if all(map(int.__ge__, facts(x, y, universe), PROMISES[relation]))]


def strongest(found, universe):
    """The relation that holds of all these pairs of sets."""
    return RELATIONS[tuple(map(all, zip(*(facts(x, y, universe) for x, y in found), strict=True)))]


@cache
def functions(signature):
    """Every function with this signature from the subsets of three things to truth values, as a tuple."""
    unions, meets = (int.__or__, int.__and__)[:: signature.direction or 1]
    top, bottom = (1, 0)[:: signature.direction or 1]
    sets = list(product(range(8), repeat=2))
    return [
        f
        for f in product((0, 1), repeat=8)
        if all((f[x | y] - f[x]) * signature.direction >= 0 for x, y in sets)
        and (not signature.additive or (f[7] == top and all(f[x | y] == unions(f[x], f[y]) for x, y in sets)))
        and (not signature.multiplicative or (f[0] == bottom and all(f[x & y] == meets(f[x], f[y]) for x, y in sets)))
    ]


def test_the_join_table():
    derived = {}
    for first, second in product(Rel, repeat=2):
        onward = defaultdict(list)
        for y, z in pairs(second, 7):
            onward[y].append(z)
        derived[first, second] = strongest([(x, z) for x, y in pairs(first, 7) for z in onward[y]], 7)
    assert derived == JOIN


@pytest.mark.parametrize("signature", SIGNATURES, ids=lambda signature: str(signature[:3]))
def test_the_projection_table(signature):
    for relation in Rel:
        images = {(f[x], f[y]) for x, y in pairs(relation, 7) for f in functions(signature)}
        assert signature.project(relation) == strongest(images, 1), relation


def test_stacked_operators_project_as_one_after_the_other():
    for outer, inner, relation in product(SIGNATURES, SIGNATURES, Rel):
        assert outer.over(inner).project(relation) == outer.project(inner.project(relation))


MEANINGS = {
    "some": lambda inside, outside: inside > 0,
    "every": lambda inside, outside: outside == 0,
    "not some": lambda inside, outside: inside == 0,
    "not every": lambda inside, outside: outside > 0,
    "most": lambda inside, outside: inside > outside,
    "at least 2": lambda inside, outside: inside >= 2,
    "not more than 2": lambda inside, outside: inside <= 2,
    "exactly 2": lambda inside, outside: inside == 2,
}


@pytest.mark.parametrize("word", MEANINGS)
def test_a_determiner_projects_what_its_meaning_allows(lexicon, word):
    """The other argument is not empty, as the proofs that depend on that say they assume."""

    def holds(restrictor, scope):
        return int(MEANINGS[word]((restrictor & scope).bit_count(), (restrictor & ~scope).bit_count()))

    listed = determiner(grammar_of(lexicon), word)
    for relation in Rel:
        changed = list(product(pairs(relation, 15), range(1, 16)))
        scopes = {(holds(other, x), holds(other, y)) for (x, y), other in changed}
        restrictors = {(holds(x, other), holds(y, other)) for (x, y), other in changed if other != 15}
        for signature, images in ((listed.scope, scopes), (listed.restrictor, restrictors)):
            assert images <= set(pairs(signature.project(relation), 1)), relation
            assert relation is not Rel.FORWARD or signature.project(relation) == strongest(images, 1)
