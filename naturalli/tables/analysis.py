"""One statement taken from words to ranked programs: the steps that checking, training and the network share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from naturalli.errors import InputError
from naturalli.formats.table_tabfact import Example, TabFact
from naturalli.tables.executor import Executor, Undefined
from naturalli.tables.features import GUESSES, describe
from naturalli.tables.linking import Linked
from naturalli.tables.programs import parse
from naturalli.tables.ranker import Scores
from naturalli.tables.synthesis import Candidate, synthesize
from naturalli.tables.table import Table


class Analysis:
    def __init__(self, table: Table, statement: str, caption: str = "") -> None:
        self.linked = Linked(table, statement, caption)
        self.executor = Executor(table)
        self.candidates = synthesize(self.linked, self.executor)
        self.features = describe(self.linked, self.executor, self.candidates)

    def ranked(self, scores: Scores) -> list[Candidate]:
        """The candidates, from the best fit to the statement to the worst."""
        return [self.candidates[at] for at in np.argsort(-scores.fit[:-GUESSES], kind="stable")]

    def matches(self, gold: str) -> np.ndarray:
        """Which candidates are the gold program, up to equivalence."""
        try:
            program = parse(gold)
            self.executor.truth(program)
            meaning = self.executor.meaning(program)
        except (InputError, Undefined):  # it names a column that the table lacks, or is ill-formed
            return np.zeros(len(self.candidates), bool)
        return np.array([self.executor.meaning(c.claim.program) == meaning for c in self.candidates], bool)


def analyses(data: TabFact, examples: Iterable[Example]) -> Iterator[tuple[Example, Analysis]]:
    table = lru_cache(maxsize=1)(lambda table_id: Table(data.sheet(table_id)))
    for example in examples:
        yield example, Analysis(table(example.table_id), example.statement, example.caption)
