"""Whether the knowledge base backs a statement at all, whatever it says of the other choices."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from naturalli.qa.chains import Chains, Path
from naturalli.qa.overlap import Overlap, share
from naturalli.qa.retrieval import Floats

OF_CHOICE = 0.6
OF_QUESTION = 0.4
"""A supporting sentence holds at least these shares of the choice's words and of the asking sentence's."""
OF_ANSWERED = 0.8
"""The share of the asking sentence that it must hold where another sentence holds all of it."""
FEW_NOTES = 1000
"""A knowledge base of at most this many sentences seldom has two words for one thing."""
PARAPHRASE = 0.7
"""The cosine with the statement at which a sentence need not share the asking sentence's words."""
OF_STATEMENT = 0.8
"""The share that a sentence holds of a choice that stands alone."""
OF_CHAIN = 0.6
"""The share of the stem and the choice that a supporting chain holds between its sentences."""
CHAIN_GAIN = 0.1
"""How much more a chain must hold than the best sentence does, or than a shorter chain."""
CHAIN_STRENGTH = 0.3


class Support(NamedTuple):
    """What backs each choice's positive statement. Sentences are positions in the pool, and -1 stands for none."""

    agreeing: list[int]
    opposing: list[int]
    """Sentences that would support the statement, were just one of the two not negated."""
    chains: list[Path | None]
    supported: NDArray[np.bool_]
    truth: Floats
    """For each choice: the coverage by its best sentence, the same by exact words, the likeness of the rarest word
    that this sentence lacks, and the best coverage by a sentence of the opposite sign."""
    swapped: NDArray[np.bool_]
    """Whether the best sentence lacks a word of the statement that a few notes use of something else."""

    @property
    def coverage(self) -> Floats:
        return self.truth[:, 0]

    @property
    def denial(self) -> Floats:
        """How much better a sentence of the opposite sign covers each statement."""
        return np.maximum(self.truth[:, 3] - self.truth[:, 0], 0)


def support_of(overlap: Overlap, chains: Chains) -> Support:
    said, of_choice = overlap.ask + overlap.choices, share(overlap.own, overlap.soft)
    covering = share(said, overlap.soft) * of_choice**0.5
    agreeing, opposing = covering * (1 - overlap.opposed), covering * overlap.opposed
    rows, best = np.arange(len(said)), agreeing.argmax(axis=1)
    missing = (said * (1 - overlap.soft[:, best].T)).max(axis=1, initial=0)
    exact = share(said, overlap.exact)[rows, best] * (agreeing[rows, best] > 0)
    truth = agreeing[rows, best], exact, 1 - missing / said.max(axis=1, initial=1e-6), opposing.max(axis=1)

    telling = covering * _enough(overlap, of_choice)
    found = np.where(telling.max(axis=1) > 0, telling.argmax(axis=1), -1)
    denied = (found >= 0) & (overlap.opposed[rows, found] > 0)
    paths = [_chain(overlap, chains, row, of_choice[row]) for row in range(len(said))]
    chained = [path is not None and _leads_there(overlap, chains, row, path) for row, path in enumerate(paths)]
    supported = ((found >= 0) | np.array(chained)) & ~denied
    sides = np.where(denied, -1, found).tolist(), np.where(denied, found, -1).tolist()
    return Support(*sides, paths, supported, np.array(truth, np.float32).T, _swapped(overlap, said)[rows, best])


def stands_alone(overlap: Overlap) -> NDArray[np.bool_]:
    """Choices by sentences: whether the sentence holds nearly all of a choice that is a statement in itself."""
    clauses = (overlap.choices > 0).sum(axis=1, keepdims=True) > 2
    return (share(overlap.own, overlap.soft) >= OF_STATEMENT) & (clauses | (not overlap.ask.any()))


def _enough(overlap: Overlap, of_choice: Floats) -> NDArray[np.bool_]:
    """Choices by sentences: whether the sentence speaks of both the question and the choice."""
    of_question = share(overlap.ask, overlap.soft)
    on_question = of_question >= OF_QUESTION
    if overlap.pool.embedded and overlap.ask.any():
        embedded = overlap.pool.embedded
        on_question = on_question | (embedded.statements @ embedded.sentences.T >= PARAPHRASE)
    if (share(overlap.ask, overlap.exact) > 0.999).any():
        on_question = on_question & (of_question >= OF_ANSWERED)
    return (of_choice >= OF_CHOICE) & on_question | stands_alone(overlap) & ~_swapped(overlap, overlap.choices)


def _swapped(overlap: Overlap, weights: Floats) -> NDArray[np.bool_]:
    """Choices by sentences: whether the sentence lacks one of these words, which a few notes use of something else."""
    used = (weights > 0) * overlap.exact.any(axis=1) * (overlap.pool.size <= FEW_NOTES)
    return used @ (overlap.exact == 0)


def _chain(overlap: Overlap, chains: Chains, row: int, of_choice: Floats) -> Path | None:
    """A choice's best chain, where it says more than any one sentence."""
    best = None
    covered = float((share(overlap.stem + overlap.choices[row], overlap.soft) * (of_choice >= OF_CHOICE)).max())
    for path in (chains.pairs[row], chains.triples[row]):
        if path.strength >= CHAIN_STRENGTH and (coverage := chains.coverage(row, path)) >= covered + CHAIN_GAIN:
            best, covered = path, coverage
    return best


def _leads_there(overlap: Overlap, chains: Chains, row: int, path: Path) -> bool:
    return not overlap.opposed[row, list(path.sentences)].any() and chains.coverage(row, path) >= OF_CHAIN
