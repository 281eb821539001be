"""Texts and indexes of any size, from one real index.

The first copy of a sentence is the real one, and each further copy has nouns of other sentences. ``write_text`` gives
the copies as text, and keeps them grammatical. ``synthesise`` gives them as an index, without parsing or embedding
anything again: a copy's terms are its own, its vector moves toward the other sentence's, and it keeps the real
sentence's keys, so a claim's look-up meets every copy. Merging, clustering and writing are the real thing.
"""

import math
import random
from collections import defaultdict
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np

from naturalli import index
from naturalli.index import bm25, changes, records, vectors
from naturalli.index.records import Record
from naturalli.index.rows import Rows, join
from naturalli.index.snapshot import open_segments
from naturalli.progress import silent
from naturalli.syntax import Tree, Word, load_parser

BATCH = 10_000
PULL = 0.6
"""The weight of the other sentence's vector."""


def _swapped(tree: Tree, nouns: dict[int, Word]) -> Tree:
    """``tree`` with other words at some places."""
    words, pieces, end = list(tree.words), [], 0
    for at, word in enumerate(tree.words):
        if (start := tree.text.find(word.form, end)) < 0:
            continue
        if at in nouns:
            words[at] = word._replace(form=nouns[at].form, lemma=nouns[at].lemma)
        pieces += [tree.text[end:start], words[at].form]
        end = start + len(word.form)
    return Tree("".join(pieces) + tree.text[end:], tuple(words))


def _nouns(tree: Tree) -> list[int]:
    return [at for at, word in enumerate(tree.words) if word.upos == "NOUN"]


def varied(tree: Tree, donor: Tree, draw: random.Random) -> Tree:
    """``tree`` with up to two of its nouns replaced by nouns of ``donor``, of the same number where it has any."""
    nouns = [donor.words[at] for at in _nouns(donor) or [donor.root]]
    places = _nouns(tree) or [tree.root]
    chosen = sorted(draw.sample(places, min(2, len(places))))
    alike = {at: [noun for noun in nouns if noun.xpos == tree.words[at].xpos] for at in chosen}
    return _swapped(tree, {at: draw.choice(alike[at] or nouns) for at in chosen})


def copied(rows: Rows, draw: random.Random) -> Rows:
    """A varied copy of each row."""
    real: list[Record] = list(map(records.unpack, rows.records))
    donors = draw.sample(range(len(real)), len(real))
    made = [own._replace(tree=varied(own.tree, real[n].tree, draw)) for own, n in zip(real, donors, strict=True)]
    points = vectors.unit(rows.derived["vectors"])
    derived = {
        "keys": rows.derived["keys"],
        "terms": bm25.term_entries([record.tree.text for record in made]),
        "vectors": vectors.quantise(points + PULL * points[donors]),
    }
    prints = np.array([record.fingerprint() for record in made], np.uint64)
    return Rows(list(map(records.pack, made)), prints, rows.owners, rows.documents, derived)


def _sample(source: Path, count: int) -> list[Rows]:
    """Up to ``count`` evenly spread sentences of an index, in batches."""
    rows = join([part.rows()[0] for part in open_segments(source)[1]])
    ids = np.linspace(0, len(rows) - 1, min(count, len(rows))).astype(int)
    return [rows.take(np.isin(np.arange(len(rows)), own)) for own in np.array_split(ids, math.ceil(len(ids) / BATCH))]


def synthesise(source: Path, out: Path, size: int, real: int) -> None:
    """Write about ``size`` sentences: at most ``real`` of the source's, and copies of those."""
    load_parser().parse(["The models are loaded, as in a build from text, so that their memory counts."])
    vectors.embed(["Both of them."])
    batches, draw = _sample(source, min(size, real)), random.Random(0)
    copies = round(size / sum(map(len, batches)))
    with changes.editing(out, index.info(source).recipe, 1, None, silent) as (writer, _):
        writer.extend(
            copied(rows, draw) if copy else replace(rows, derived=dict(rows.derived))
            for copy in range(copies)
            for rows in batches
        )


def _setting(tree: Tree, at: int) -> tuple[str, str, str]:
    """Nouns that share this can stand for each other: the word before, the number and the grammatical role."""
    return tree.words[at - 1].form if at else "", tree.words[at].xpos, tree.words[at].deprel


def write_text(source: Path, out: Path, size: int, real: int) -> None:
    """Write ``size`` different lines: at most ``real`` of the source's sentences, then copies of each in turn."""
    trees = [records.unpack(record).tree for rows in _sample(source, min(size, real)) for record in rows.records]
    nouns: dict[tuple[str, str, str], list[Word]] = defaultdict(list)
    for tree in trees:
        for at in _nouns(tree):
            nouns[_setting(tree, at)].append(tree.words[at])
    lines, draw = dict.fromkeys(tree.text for tree in trees), random.Random(0)
    for tree in cycle(filter(_nouns, trees)):
        if len(lines) >= size:
            break
        at = draw.choice(_nouns(tree))
        lines[_swapped(tree, {at: draw.choice(nouns[_setting(tree, at)])}).text] = None
    with out.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
