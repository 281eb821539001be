"""Work units: the parsing, hashing and embedding of a few hundred sentences, from plain data to bytes.

A unit's result depends on nothing but the unit, so it may run in any process, twice, or in an earlier run.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass
from typing import Protocol

import numpy as np
import xxhash
from numpy.typing import NDArray

from naturalli import __version__, lexicon
from naturalli.errors import InputError, ModelError
from naturalli.formats.documents import sentences
from naturalli.formats.records import Passage, Skipped
from naturalli.formats.text import name_of
from naturalli.index import bm25, postings, records, vectors
from naturalli.index.analysis import ANALYSIS_VERSION
from naturalli.index.arrays import deserialise, serialise
from naturalli.index.manifest import FORMAT, Recipe
from naturalli.index.records import Document, Record
from naturalli.index.rows import Rows
from naturalli.search.keys import KEYS_VERSION, sentence_keys
from naturalli.syntax import conllu, load_parser, pronouns
from naturalli.syntax.parser import fits
from naturalli.syntax.sentences import split
from naturalli.syntax.tree import Tree

UNIT_CHARACTERS = 48_000
UNIT_RECORDS = 2000

Label = Callable[[str], Document]
"""From a file's path to the document that its sentences belong to."""


class Unit(Protocol):
    """A picklable job whose ``repr`` says everything that its result depends on."""

    def run(self) -> bytes:
        """The result, for ``read_result``."""


def recipe_for(parser: str, with_vectors: bool, parser_version: str | None = None) -> Recipe:
    """What this installation would build. Given a ``parser_version``, it does not load the parser."""
    if os.path.isdir(parser) and os.path.isfile(os.path.join(parser, "config.cfg")):
        parser = os.path.abspath(parser)
    return Recipe(
        parser,
        parser_version or load_parser(parser).name,
        str(lexicon.load().version),
        str(KEYS_VERSION),
        str(ANALYSIS_VERSION),
        vectors.VECTORS_VERSION if with_vectors else None,
    )


def stale(old: Recipe, new: Recipe) -> tuple[str, ...]:
    """Which of trees, keys, terms and vectors must be made again to bring an index from one recipe to another."""
    changed = {
        "trees": old.parser_version != new.parser_version,
        "keys": (old.parser_version, old.lexicon, old.keys) != (new.parser_version, new.lexicon, new.keys),
        "terms": old.analysis != new.analysis,
        "vectors": new.vectors not in (None, old.vectors),
    }
    return tuple(kind for kind, differs in changed.items() if differs)


def kinds_of(recipe: Recipe) -> tuple[str, ...]:
    return ("keys", "terms", "vectors") if recipe.vectors else ("keys", "terms")


def digest(unit: Unit) -> str:
    """The name under which a unit's result waits for an interrupted build to resume."""
    return xxhash.xxh3_128_hexdigest(f"{__version__} {FORMAT} {unit!r}".encode())


def document_path(file: str) -> str:
    """What identifies a document from any working folder."""
    return file if file == name_of("-") else os.path.realpath(file)


@dataclass(frozen=True)
class Read:
    """Split and parse passages, resolve their pronouns, and derive everything."""

    recipe: Recipe
    passages: tuple[Passage, ...]
    documents: dict[str, Document]

    def run(self) -> bytes:
        _check(self.recipe, parsing=not all(passage.conllu for passage in self.passages))
        found: list[Passage] = []
        skipped: list[Skipped] = []
        given: dict[int, Tree] = {}
        for item in (item for passage in self.passages for item in sentences(passage, split)):
            if isinstance(item, Skipped):
                skipped.append(item)
            elif item.conllu:
                try:
                    given[len(found)] = next(conllu.read(item.text.split("\n")))
                    found.append(item)
                except StopIteration:
                    continue
                except InputError as error:
                    skipped.append(Skipped(item.file, item.place, "broken CoNLL-U", error.cause))
            elif fits(item.text):
                found.append(item)
            else:
                skipped.append(Skipped(item.file, item.place, "too long", item.text[:200]))
        numbers = {file: number for number, file in enumerate(self.documents)}
        owners = np.array([numbers[passage.file] for passage in found], np.uint32)
        rows = rows_from(self._records(found, given), owners, list(self.documents.values()), kinds_of(self.recipe))
        return result(rows, skipped)

    def _records(self, found: list[Passage], given: dict[int, Tree]) -> list[Record]:
        prose = [n for n in range(len(found)) if n not in given]
        trees = given | dict(zip(prose, _parse(self.recipe, [found[n].text for n in prose]), strict=True))
        rewritten: dict[int, str] = {}
        for run in _runs(found, prose):
            texts = pronouns.resolve([trees[n] for n in run])
            rewritten |= {n: text for n, text in zip(run, texts, strict=True) if text and fits(text)}
        trees |= zip(rewritten, _parse(self.recipe, list(rewritten.values())), strict=True)
        return [
            Record(trees[n], p.source.removeprefix(p.file), p.context, p.text if n in rewritten else None, n in given)
            for n, p in enumerate(found)
        ]


@dataclass(frozen=True)
class Derive:
    """Make some of trees, keys, terms and vectors again from stored records."""

    recipe: Recipe
    kinds: tuple[str, ...]
    rows: bytes

    def run(self) -> bytes:
        _check(self.recipe, parsing="trees" in self.kinds)
        rows, _ = read_result(self.rows)
        kept = list(map(records.unpack, rows.records))
        if "trees" in self.kinds:
            trees = iter(_parse(self.recipe, [record.tree.text for record in kept if not record.annotated]))
            kept = [record if record.annotated else record._replace(tree=next(trees)) for record in kept]
            rows.records = list(map(records.pack, kept))
        rows.derived = derive([record.tree for record in kept], self.kinds)
        return result(rows)


def derive(trees: Sequence[Tree], kinds: Sequence[str]) -> dict[str, NDArray]:
    """The keys, terms and vectors of sentences, as far as ``kinds`` asks for them."""
    derived: dict[str, NDArray] = {}
    if "keys" in kinds:
        shipped = lexicon.load()
        derived["keys"] = postings.entries([sentence_keys(tree, shipped) for tree in trees])
    if "terms" in kinds:
        derived["terms"] = bm25.term_entries([tree.text for tree in trees])
    if "vectors" in kinds:
        derived["vectors"] = vectors.quantise(vectors.embed([tree.text for tree in trees]))
    return derived


def rows_from(kept: list[Record], owners: NDArray[np.uint32], documents: list[Document], kinds: Sequence[str]) -> Rows:
    prints = np.array([record.fingerprint() for record in kept], np.uint64)
    return Rows(list(map(records.pack, kept)), prints, owners, documents, derive([r.tree for r in kept], kinds))


def result(rows: Rows, skipped: Sequence[Skipped] = ()) -> bytes:
    notes = json.dumps([astuple(item)[:4] for item in skipped]).encode()
    return b"".join(serialise({**rows.to_arrays(), "skipped": np.frombuffer(notes, np.uint8)}))


def read_result(data: bytes) -> tuple[Rows, list[Skipped]]:
    """Each array is a copy, so that a merge can free one kind at a time."""
    arrays = {name: array.copy() for name, array in deserialise(data).items()}
    return Rows.from_arrays(arrays), [Skipped(*fields) for fields in json.loads(arrays["skipped"].tobytes())]


def as_given(file: str) -> Document:
    """A file cited by the path under which it was read."""
    return Document(document_path(file), file)


def reading(passages: Iterable[Passage], recipe: Recipe, label: Label = as_given) -> Iterator[Read]:
    """Cut passages into units, where no pronoun looks back if there is such a place nearby."""

    def unit(batch: list[Passage]) -> Read:
        files = dict.fromkeys(passage.file for passage in batch)
        return Read(recipe, tuple(batch), {file: label(file) for file in files})

    batch: list[Passage] = []
    size = 0
    for passage in passages:
        if size >= UNIT_CHARACTERS * (1.25 if passage.continues else 1):
            yield unit(batch)
            batch, size = [], 0
        batch.append(passage)
        size += len(passage.text) + sum(map(len, passage.context)) // 4
    if batch:
        yield unit(batch)


def deriving(rows: Rows, recipe: Recipe, kinds: tuple[str, ...]) -> Iterator[Derive]:
    for start in range(0, len(rows), UNIT_RECORDS):
        yield Derive(recipe, kinds, result(rows.slice(start, start + UNIT_RECORDS)))


def _runs(found: list[Passage], prose: list[int]) -> Iterator[list[int]]:
    """Stretches of sentences in which a pronoun may refer to the sentence before it."""
    run: list[int] = []
    for n in prose:
        if run and not (found[n].continues and run[-1] == n - 1 and found[n].file == found[n - 1].file):
            yield run
            run = []
        run.append(n)
    if run:
        yield run


def _parse(recipe: Recipe, texts: list[str]) -> list[Tree]:
    return load_parser(recipe.parser).parse(texts) if texts else []


def _check(recipe: Recipe, parsing: bool) -> None:
    """A worker of another version would put keys in the index that no query can find."""
    own = recipe_for(recipe.parser, recipe.vectors is not None, None if parsing else recipe.parser_version)
    if differing := [name for name, value in vars(own).items() if value != getattr(recipe, name)]:
        raise ModelError(
            f"a worker has other versions of: {', '.join(differing)}",
            "Install the same release of NaturalLI and the same parser on every worker.",
        )
