"""States a second of the mutation search with its filter off, in CPU time on one core: python -m benchmarks.kernel

The claims are sentences of the study guide, and the mutations and bounds are those of ``prove``. No frontier is cut
short, so each state that is counted has been given its cost and its hash.
"""

import random
import sys
import time
from pathlib import Path

from naturalli.lexicon import load
from naturalli.logic.grammar import grammar_of
from naturalli.logic.normalise import normalise
from naturalli.search import kernel
from naturalli.search.keys import simple_clauses, skeleton
from naturalli.search.lookup import MUTATION_COST, Lookup, Query
from naturalli.search.settings import Settings
from naturalli.syntax import load_parser

GUIDE = Path(__file__).parents[1] / "corpora" / "guide"
CLAIMS = 500
WIDTH = 24
"""How many mutations of a word ``prove`` tries on a large index."""
LONGEST = 5
"""Content words in a clause. With more, its states would not fit in memory."""


def main() -> None:
    lines = [line for file in sorted(GUIDE.glob("*.txt")) for line in file.read_text(encoding="utf-8").splitlines()]
    claims = random.Random(0).sample([line for line in lines if line.endswith(".")], CLAIMS)
    grammar = grammar_of(load())
    lookup = Lookup(grammar, Settings())
    nodes = [normalise(tree, grammar) for tree in load_parser().parse(claims)]
    clauses = [clause for node in nodes for clause in simple_clauses(grammar, node)]
    searches = [
        lookup.slots(Query(clause, {}), entries, WIDTH)
        for clause in clauses
        if len(entries := skeleton(clause)) <= LONGEST
    ]
    start = time.process_time()
    states = sum(kernel.search(slots, None, MUTATION_COST, most_states=sys.maxsize).visited for slots in searches)
    seconds = time.process_time() - start
    print(f"{states / seconds / 1e6:.1f} million states a second ({states:,} in {len(searches)} searches)")


if __name__ == "__main__":
    main()
