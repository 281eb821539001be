"""Open WordNet 3.0, as Debian installs it, with NLTK."""

import io
import warnings
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import nltk.data
from nltk.corpus.reader.wordnet import Lemma, Synset, WordNetCorpusReader

from naturalli.errors import InputError

# The lexicographer files in their numbered order, from the manual page lexnames(5WN). Debian ships no such file.
_NOUNS = (
    "Tops act animal artifact attribute body cognition communication event feeling food group location motive object "
    "person phenomenon plant possession process quantity relation shape state substance time"
)
_VERBS = (
    "body change cognition communication competition consumption contact creation emotion motion perception "
    "possession social stative weather"
)
_LEXNAMES = [
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUNS.split()),
    *(f"verb.{name}" for name in _VERBS.split()),
    "adj.ppl",
]

Word = tuple[str, str]  # part of speech, term


class _Reader(WordNetCorpusReader):
    def open(self, file: str) -> Any:
        if file == "lexnames":
            return io.StringIO("".join(f"{number} {name} 0\n" for number, name in enumerate(_LEXNAMES)))
        return super().open(file)

    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to other versions, which needs NLTK's own copy of WordNet."""


def word_of(lemma: Lemma) -> Word:
    """A lemma as the lexicon spells it. Satellite adjectives are adjectives."""
    return lemma.synset().pos().replace("s", "a"), lemma.name().lower().replace("_", " ")


def parents(synset: Synset) -> list[Synset]:
    """What a synset is a kind or an instance of."""
    return sorted(synset.hypernyms() + synset.instance_hypernyms())


@cache
def kinds(synset: Synset) -> frozenset[str]:
    """The names of all the synsets above one."""
    return frozenset(name for parent in parents(synset) for name in (parent.name(), *kinds(parent)))


class WordNet:
    """The synsets, each word's lemmas in the order of its sense numbers, and how often each was tagged in SemCor."""

    def __init__(self, folder: Path) -> None:
        if not (folder / "index.sense").is_file():
            mend = "Install Debian's wordnet-base and wordnet-sense-index, or name a copy with --wordnet."
            raise InputError("WordNet 3.0 is not here", mend, file=folder)
        self.folder = folder
        nltk.data.path.append(str(folder))  # NLTK reads only from folders on this list
        with warnings.catch_warnings(action="ignore"):  # that no other language is loaded
            self.reader = _Reader(str(folder), None)
        self.synsets: list[Synset] = sorted(self.reader.all_synsets())
        self._tags = {key: (int(number), int(count)) for key, _, number, count in self._lines("index.sense")}
        senses: dict[Word, dict[Synset, Lemma]] = defaultdict(dict)
        for synset in self.synsets:
            for lemma in synset.lemmas():
                if lemma.key() in self._tags or synset not in senses[word_of(lemma)]:  # "Earth" or "earth", not both
                    senses[word_of(lemma)][synset] = lemma
        self.lemmas = {word: sorted(found.values(), key=self._number) for word, found in sorted(senses.items())}

    def _lines(self, name: str) -> list[list[str]]:
        return [line.split() for line in (self.folder / name).read_text("utf-8").splitlines()]

    def _number(self, lemma: Lemma) -> int:
        return self._tags.get(lemma.key(), (99, 0))[0]

    def count(self, lemma: Lemma) -> int:
        """How often the word was tagged with this sense."""
        return self._tags.get(lemma.key(), (99, 0))[1]

    def sense(self, pos: str, name: str) -> Synset:
        """The synset written "plant#2": the second sense of "plant"."""
        term, _, number = name.partition("#")
        lemmas = self.lemmas.get((pos, term), [])
        if not number.isdigit() or not 1 <= int(number) <= len(lemmas):
            raise InputError(f'WordNet has no sense "{name}" ({pos})', f"List the senses with: wn '{term}' -over")
        return lemmas[int(number) - 1].synset()

    def irregular_plurals(self) -> list[tuple[str, str]]:
        """Each irregular plural with its singular."""
        return [(row[0].replace("_", " "), row[1].replace("_", " ")) for row in self._lines("noun.exc")]

    def licence(self) -> str:
        """The notice at the top of WordNet's data files, which must go with every copy."""
        with (self.folder / "data.adv").open(encoding="utf-8") as file:
            return "".join(line.strip().partition(" ")[2] + "\n" for line in file if line.startswith("  "))
