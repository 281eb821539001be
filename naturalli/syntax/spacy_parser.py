"""The spaCy back end."""

from pathlib import Path

from naturalli.errors import ModelError
from naturalli.syntax.draft import Draft
from naturalli.syntax.lemmas import Morphology
from naturalli.syntax.parser import REVISION, Parser
from naturalli.syntax.tree import ROOT, Tree
from naturalli.syntax.ud import convert


class SpacyParser(Parser):
    """An English spaCy pipeline, cut down to its tagger and parser."""

    def __init__(self, folder: Path) -> None:
        import spacy
        from spacy.lookups import Lookups

        try:
            self._nlp = spacy.load(folder, exclude=["ner", "senter", "attribute_ruler", "lemmatizer", "strings"])
            tables = Lookups().from_disk(folder / "lemmatizer" / "lookups")
            self._morphology = Morphology(tables.get_table("lemma_index"), tables.get_table("lemma_exc"))
        except (OSError, ValueError, KeyError) as error:
            raise ModelError(
                f"this is not a whole English spaCy model: {error}", "Delete or replace the folder.", file=folder
            ) from error
        for label in self._nlp.get_pipe("tagger").labels:
            self._nlp.vocab.strings.add(label)
        meta = self._nlp.meta
        self.name = f"{meta['lang']}_{meta['name']}-{meta['version']}/{REVISION}"

    def _parse(self, texts: list[str], plain: list[str]) -> list[Tree]:
        docs = [self._nlp.make_doc(text) for text in plain]
        for doc in docs:
            for token in doc[1:]:
                token.is_sent_start = False
        trees = []
        for text, doc in zip(texts, self._nlp.pipe(docs), strict=True):
            forms = [token.text for token in doc]
            heads = [ROOT if token.head.i == token.i else token.head.i for token in doc]
            draft = Draft([form.lower() for form in forms], [t.tag_ for t in doc], heads, [t.dep_ for t in doc])
            root = heads.index(ROOT)
            for index in draft.children(ROOT)[1:]:
                draft.attach(index, root, "dep")
            trees.append(convert(text, forms, draft, self._morphology))
        return trees
