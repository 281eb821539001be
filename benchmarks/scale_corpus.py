"""Indexes of any size from one real index, without parsing or embedding.

The first copy of each sentence is the real one. In each further copy, up to two nouns are swapped for nouns of another
sentence, in the text and the stored tree alike, and the vector moves toward that sentence's. Keys, terms, merging and
clustering are the real thing.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from naturalli.index import changes, units, vectors
from naturalli.index.embedded import EmbeddedIndex
from naturalli.index.records import Document, Record
from naturalli.progress import silent
from naturalli.syntax import Tree, load_parser

UNIT = 1000


def varied(tree: Tree, donor: Tree, draw: random.Random) -> Tree:
    """``tree`` with up to two of its nouns replaced by nouns of ``donor``."""
    nouns = [word for word in donor.words if word.upos == "NOUN"] or [donor.words[donor.root]]
    places = [at for at, word in enumerate(tree.words) if word.upos == "NOUN"] or [tree.root]
    chosen = draw.sample(places, min(2, len(places)))
    words, pieces, end = list(tree.words), [], 0
    for at, word in enumerate(tree.words):
        if (start := tree.text.find(word.form, end)) < 0:
            continue
        if at in chosen:
            noun = draw.choice(nouns)
            words[at] = word._replace(form=noun.form, lemma=noun.lemma)
        pieces += [tree.text[end:start], words[at].form]
        end = start + len(word.form)
    return Tree("".join(pieces) + tree.text[end:], tuple(words))


@dataclass(frozen=True)
class Copy:
    """A work unit: one copy of some sentences of the index in ``source``."""

    source: Path
    copy: int
    first: int
    ids: list[int] = field(repr=False)

    def run(self) -> bytes:
        load_parser().parse(["Workers hold both models, as they do in a real build."])
        vectors.embed(["So their memory counts."])
        index, draw = _opened(self.source), random.Random(f"{self.copy} {self.first}")
        sentences, points = index.sentences(self.ids), index.vectors(self.ids)
        trees = [sentence.tree for sentence in sentences]
        if self.copy:
            donors = draw.sample(range(len(trees)), len(trees))
            trees = [varied(tree, trees[donor], draw) for tree, donor in zip(trees, donors, strict=True)]
            points = points + 0.6 * points[donors]
        kept = [Record(tree, f":{self.first + n + 1}") for n, tree in enumerate(trees)]
        name = f"copy-{self.copy}.txt"
        rows = units.rows_from(kept, np.zeros(len(kept), np.uint32), [Document(name, name)], ("keys", "terms"))
        rows.derived["vectors"] = vectors.quantise(points)
        return units.result(rows)


def synthesise(source: Path, out: Path, size: int, real: int, workers: int) -> None:
    """Write about ``size`` sentences: at most ``real`` of the source's, evenly spread, and copies of those."""
    index = EmbeddedIndex(source)
    ids = np.linspace(0, len(index) - 1, min(size, real, len(index))).astype(int).tolist()

    def work() -> Iterator[Copy]:
        for copy in range(round(size / len(ids))):
            for first in range(0, len(ids), UNIT):
                yield Copy(source, copy, first, ids[first : first + UNIT])

    recipe = units.recipe_for("spacy", True, index.manifest.recipe.parser_version)
    with changes.editing(out, recipe, workers, None, silent) as (writer, _):
        writer.append(work())


_opened = cache(EmbeddedIndex)
