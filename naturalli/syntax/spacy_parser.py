"""The spaCy back end."""

from collections.abc import Sequence
from pathlib import Path

from naturalli.errors import ModelError
from naturalli.syntax import tuning
from naturalli.syntax.condense import condense
from naturalli.syntax.lemmas import Morphology
from naturalli.syntax.network import Network
from naturalli.syntax.parser import REVISION, Parser
from naturalli.syntax.repair import Repairer
from naturalli.syntax.tidy import settle
from naturalli.syntax.tree import Tree
from naturalli.syntax.ud import convert

CHUNK = 1000


class SpacyParser(Parser):
    """An English spaCy pipeline, cut down to its tagger and parser. ``weights`` replace its own."""

    def __init__(self, folder: Path, weights: Path | None = None) -> None:
        import spacy
        from spacy.lookups import Lookups

        try:
            self.nlp = spacy.load(folder, exclude=["ner", "senter", "attribute_ruler", "lemmatizer", "strings"])
            tables = Lookups().from_disk(folder / "lemmatizer" / "lookups")
            self._morphology = Morphology(tables.get_table("lemma_index"), tables.get_table("lemma_exc"))
        except (OSError, ValueError, KeyError) as error:
            raise ModelError(
                f"this is not a whole English spaCy model: {error}", "Delete or replace the folder.", file=folder
            ) from error
        if weights:
            tuning.apply(self.nlp, weights)
        meta = self.nlp.meta
        self.name = f"{meta['lang']}_{meta['name']}-{meta['version']}{'+tuned' if weights else ''}/{REVISION}"
        self.network = Network(self.nlp)
        self._repairer = Repairer(self.network, self._morphology)

    def words(self, text: str) -> list[str]:
        """What the network reads of a sentence."""
        return condense(self._tokenise(text), self._morphology).words

    def _parse(self, texts: list[str], plain: list[str]) -> list[Tree]:
        trees = []
        for start in range(0, len(texts), CHUNK):
            tokens = [self._tokenise(text) for text in plain[start : start + CHUNK]]
            trees += self.parse_tokens(texts[start : start + CHUNK], tokens)
        return trees

    def parse_tokens(self, texts: Sequence[str], tokens: Sequence[list[str]]) -> list[Tree]:
        """Parse sentences that are already cut into words, each followed by its space if it has one."""
        sentences = [condense(own, self._morphology) for own in tokens]
        readings = self._repairer.read([sentence.words for sentence in sentences])
        trees = []
        for text, sentence, reading in zip(texts, sentences, readings, strict=True):
            draft = sentence.expand(reading.draft)
            settle(draft, sentence, self._morphology)
            trees.append(convert(text, sentence.forms, draft, self._morphology))
        return trees

    def _tokenise(self, text: str) -> list[str]:
        """spaCy's words, but one with a hyphen stays whole: "non" is no modifier that could be dropped."""
        tokens = [token.text_with_ws for token in self.nlp.tokenizer(text)]
        if len(tokens[-1]) == 2 and tokens[-1][0].isalpha() and tokens[-1][1] == ".":  # "vitamin C."
            tokens[-1:] = tokens[-1]
        if "-" in tokens or "°" in tokens:
            for index in range(len(tokens) - 2, 0, -1):
                around = tokens[index - 1][-1] + tokens[index + 1][0] if tokens[index] == "-" else ""
                if around.isalnum() and not around.isdigit():  # "3-5" is a range
                    tokens[index - 1 : index + 2] = ["".join(tokens[index - 1 : index + 2])]
                elif tokens[index] == "°" and tokens[index + 1].rstrip() in ("C", "F", "c", "f"):
                    tokens[index : index + 2] = ["°" + tokens[index + 1]]
        return tokens
