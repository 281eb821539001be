"""Aligned chains: two or three sentences that lead from the stem to a choice through words that neither has."""

from typing import NamedTuple

import numpy as np

from naturalli.qa.overlap import Overlap, share
from naturalli.qa.retrieval import Floats

ENDS = 8
"""How many sentences are tried at each end of a chain."""


class Path(NamedTuple):
    """A chain, as positions in the pool."""

    strength: float
    sentences: tuple[int, ...] = ()


class Chains:
    """The best chain of each length for each choice."""

    def __init__(self, overlap: Overlap) -> None:
        self._overlap = overlap
        self._bridging = overlap.holds[:, overlap.asked :] * overlap.idf[overlap.asked :]
        self.pairs = [Path(0.0)] * len(overlap.choices)
        self.triples = [Path(0.0)] * len(overlap.choices)
        self.mass = np.zeros(len(overlap.choices), np.float32)
        """The mean strength of each choice's five best pairs."""
        if len(overlap.lengths) > 1 and overlap.stem.any():
            self._search()

    def _search(self) -> None:
        overlap = self._overlap
        links = np.minimum(self._bridging @ self._bridging.T, 1) ** 0.5
        np.fill_diagonal(links, 0)
        of_stem, of_choices = share(overlap.stem, overlap.soft), share(overlap.own, overlap.exact)
        firsts = np.argsort(-of_stem, kind="stable")[:ENDS]
        near = np.maximum(of_stem, 0.05) * (1 + links[firsts].max(axis=0))
        for choice, of_choice in enumerate(of_choices):
            lasts = np.argsort(-of_choice * (near + links[firsts].max(axis=0)), kind="stable")[:ENDS]
            either = np.maximum(overlap.soft[:, firsts, None], overlap.soft[:, None, lasts])
            covered = np.tensordot(overlap.stem, either, 1) / overlap.stem.sum()
            ends = covered * of_choice[lasts] * (firsts[:, None] != lasts)
            pairs = ends * links[np.ix_(firsts, lasts)]
            first, last = np.unravel_index(pairs.argmax(), pairs.shape)
            self.pairs[choice] = Path(float(pairs[first, last]), (int(firsts[first]), int(lasts[last])))
            self.mass[choice] = np.sort(pairs, axis=None)[-5:].mean()
            triples: Floats = ends[:, :, None] * links[firsts][:, None] * links[lasts][None]
            first, last, middle = np.unravel_index(triples.argmax(), triples.shape)
            path = int(firsts[first]), int(middle), int(lasts[last])
            self.triples[choice] = Path(float(triples[first, last, middle]), path)

    def links(self, path: Path) -> list[list[str]]:
        """The terms that join each sentence of a chain to the next, the rarest first."""
        found = []
        for a, b in zip(path.sentences, path.sentences[1:], strict=False):
            shared = self._bridging[a] * self._bridging[b]
            columns = np.argsort(-shared, kind="stable")[: min(3, np.count_nonzero(shared))]
            found.append([self._overlap.vocabulary[self._overlap.asked + column] for column in columns])
        return found

    def coverage(self, choice: int, path: Path) -> float:
        """The share of the stem and the choice that a chain's sentences hold between them."""
        overlap = self._overlap
        held = overlap.soft[:, list(path.sentences)].max(axis=1, keepdims=True)
        return float(share(overlap.stem + overlap.choices[choice], held)[0])
