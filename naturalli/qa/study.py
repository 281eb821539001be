"""All that is gathered on a question before any weights are applied."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from naturalli.qa.blend import Signals
from naturalli.qa.chains import Chains
from naturalli.qa.features import Features, features_of
from naturalli.qa.ordering import agreement
from naturalli.qa.overlap import Overlap
from naturalli.qa.retrieval import Pool
from naturalli.qa.support import support_of
from naturalli.qa.verdicts import Logic
from naturalli.qa.wording.kinds import Kind
from naturalli.qa.wording.statements import Reading


@dataclass
class Study:
    """Each part is worked out when it is first used."""

    reading: Reading
    pool: Pool
    logic: list[Logic]

    @cached_property
    def overlap(self) -> Overlap:
        return Overlap(self.pool)

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.overlap)

    @cached_property
    def features(self) -> Features:
        return features_of(self.overlap, self.chains)

    @cached_property
    def signals(self) -> Signals:
        ordered = self.reading.kind is Kind.ORDER
        order = agreement(self.pool) if ordered else np.zeros(len(self.pool.hits), np.float32)
        return Signals(self.reading, self.logic, support_of(self.overlap, self.chains), order, self.pool.size)
