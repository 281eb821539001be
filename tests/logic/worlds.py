"""Random finite models that respect the lexicon, thousands at a time.

A set is a boolean array over (world, individual), a relation one over (world, subject, object).
"""

import numpy as np

SIZE = 5
_DENSITIES = (0.0, 0.15, 0.4, 0.6, 0.85, 1.0)


class Worlds:
    def __init__(self, count, seed=0):
        self.count, self.random = count, np.random.default_rng(seed)
        dog, cat = self._subset(), self._subset()
        cat &= ~dog
        animal = dog | cat | self._subset()
        self.sets = {"animal": animal, "dog": dog, "poodle": dog & self._subset(), "cat": cat}
        for word in ("farmer", "pilot", "artist", "hungry", "brown", "wet", "sleep", "walk", "wait"):
            self.sets[word] = self._subset()
        self.sets["dry"] = ~self.sets["wet"] & self._subset()
        self.sets["stroll"] = self.sets["walk"] & self._subset()
        for verb in ("sleep", "walk", "wait"):
            self.sets[f"{verb} quietly"] = self.sets[verb] & self._subset()
        self.sets["stroll quietly"] = self.sets["stroll"] & self.sets["walk quietly"] & self._subset()
        self.relations = {word: self._relation() for word in ("follow", "admire", "with")}
        self.relations["chase"] = self.relations["follow"] & self._relation()
        self.names = {name: self.random.integers(SIZE, size=count) for name in ("Tom", "Mary")}

    def _subset(self, *more):
        density = self.random.choice(_DENSITIES, (self.count, 1, *[1] * len(more)))
        return self.random.random((self.count, SIZE, *more)) < density

    def _relation(self):
        """Some relate whole rows or columns, so that sentences with two universals come out true."""
        rows, columns = self._subset()[:, :, None], self._subset()[:, None, :]
        blocks = self.random.random((self.count, 1, 1)) < 0.4
        return np.where(blocks, rows & columns, self._subset(SIZE))

    def individual(self, name):
        return np.arange(SIZE) == self.names[name][:, None]
