"""Every link in our lists comes out of the compiled graph as it was written, and none undoes another."""

from itertools import combinations, product

from lexicon import lists
from naturalli.lexicon import load

RELATION = {"entails": "forward", "usually": "forward", "opposite": "alternation", "independent": None}


def words(cell):
    return [item for item in lists.items(cell) if "#" not in item]


def relation(a, b, pos):
    link = load().relate(a, b, pos)
    return link and link.relation


def test_the_supplement_holds():
    wrong = [
        (a, b, written, relation(a, b, pos))
        for pos, lefts, written, rights in lists.rows("words/*.tsv", 4)
        for a, b in product(words(lefts), words(rights))
        if relation(a, b, pos) != RELATION.get(written, written)
    ]
    assert wrong == []


def test_no_term_falls_in_two_parts_of_a_partition():
    wrong = [
        (term, a, b)
        for pos, _, members in lists.rows("partitions.tsv", 3)
        for a, b in combinations(words(members), 2)
        for term in {a, b} | {name for name, _ in load().neighbours(a, pos, 60)}
        if all(term == part or strictly_below(term, part, pos) for part in (a, b))
    ]
    assert wrong == []


def strictly_below(a, b, pos):
    link = load().relate(a, b, pos)
    return link is not None and link.relation in ("forward", "equivalent") and link.assumption is None
