"""The filter, which drops a state unless some sentence has its edge, makes the search shorter and loses no proof."""

from functools import partial
from random import Random

import pytest

from naturalli.search import kernel
from naturalli.search.lookup import Lookup
from naturalli.search.memory import MemoryStore
from naturalli.search.prover import FEW, Prover
from naturalli.search.store import Sentence
from tests.logic.cases import FILES, read_cases
from tests.logic.fragment import problem


def written(parser):
    cases = [case for path in FILES for case in read_cases(path) if ". " not in case.premises]
    premises = list(dict.fromkeys(case.premises for case in cases))
    return parser.parse(premises), parser.parse([case.hypothesis for case in Random(0).sample(cases, 120)])


def generated(parser):
    problems = (problem(Random(seed), 1) for seed in range(400))
    short = [(given.tree, claim.tree) for (given,), claim in problems if len(claim.tree.words) < 8][:60]
    return zip(*short, strict=True)


@pytest.mark.parametrize("source", [written, generated])
def test_the_filter_loses_no_proof(parser, lexicon, monkeypatch, source):
    premises, claims = source(parser)
    store = MemoryStore([Sentence(number, tree.text, tree) for number, tree in enumerate(premises)], lexicon)
    assert len(store) > FEW
    search, frontiers = kernel.search, []

    def recorded(*arguments):
        frontiers.append(search(*arguments))
        return frontiers[-1]

    def run(filtered):
        prover = Prover(lexicon)
        prover.lookup.candidates = partial(Lookup.candidates, prover.lookup, filtered=filtered)
        frontiers.clear()
        outcomes = prover.prove(claims, store)
        facts = {fact for frontier in frontiers for fact in frontier.hashes[store.holds(frontier.hashes)].tolist()}
        settled = {place: o.label for place, o in enumerate(outcomes) if o.proof or o.conflict}
        return settled, facts, sum(frontier.visited for frontier in frontiers)

    monkeypatch.setattr(kernel, "search", recorded)
    (proofs, facts, states), (all_proofs, all_facts, all_states) = run(True), run(False)
    assert len(all_proofs) > len(claims) / 10 and len(all_facts) > len(claims) / 10
    assert proofs == all_proofs
    assert facts >= all_facts
    assert states < all_states / 100
