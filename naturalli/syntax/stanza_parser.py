"""The Stanza back end. Its models give Universal Dependencies already."""

import logging
from pathlib import Path
from typing import Any

from naturalli.cache import cache_dir
from naturalli.errors import ModelError, missing_extra
from naturalli.syntax.conllu import word_from
from naturalli.syntax.draft import Draft
from naturalli.syntax.lemmas import fixed_lemma
from naturalli.syntax.parser import REVISION, Parser
from naturalli.syntax.tree import Tree
from naturalli.syntax.ud import fix_phrases

logger = logging.getLogger(__name__)
PROCESSORS = "tokenize,pos,lemma,depparse"  # Stanza adds mwt where the package has one


class StanzaParser(Parser):
    """Stanza's default English package, from the cache or from a folder laid out as ``stanza.download`` leaves it."""

    def __init__(self, folder: Path | None = None) -> None:
        try:
            import stanza
        except ImportError as error:
            raise missing_extra("stanza", "the stanza parser") from error

        home = folder or cache_dir("models", f"stanza-{stanza.__version__}")
        options = {"dir": str(home), "processors": PROCESSORS, "tokenize_no_ssplit": True, "use_gpu": False}
        try:
            try:
                self._nlp = stanza.Pipeline("en", download_method=None, logging_level="ERROR", **options)
            except FileNotFoundError:
                if folder:
                    raise
                logger.warning("Downloading Stanza's English models (several hundred MB) to %s", home)
                self._nlp = stanza.Pipeline("en", download_method="reuse_resources", logging_level="ERROR", **options)
        except (OSError, ValueError, KeyError, RuntimeError) as error:
            mend = 'Fetch them with stanza.download("en", model_dir=FOLDER), and name that folder.'
            raise ModelError(f"Stanza's English models cannot be loaded: {error}", mend, file=home) from error
        self.name = f"stanza-{stanza.__version__}-{Path(self._nlp.config['depparse_model_path']).stem}/{REVISION}"

    def _parse(self, texts: list[str], plain: list[str]) -> list[Tree]:
        documents = self._nlp.bulk_process(plain)
        return [_tree(text, document.sentences[0]) for text, document in zip(texts, documents, strict=True)]


def _tree(text: str, sentence: Any) -> Tree:
    words = [
        word_from(own.text, own.lemma or "_", own.upos, own.xpos or "_", own.feats or "_", own.head, own.deprel)
        for own in sentence.words
    ]
    forms, _, _, tags, heads, labels = map(list, zip(*words, strict=True))
    draft = Draft([form.lower() for form in forms], tags, heads, labels)
    fix_phrases(draft)
    return Tree(
        text,
        tuple(
            word._replace(lemma=fixed_lemma(form, word.xpos) or word.lemma, head=head, deprel=label)
            for word, form, head, label in zip(words, draft.words, heads, labels, strict=True)
        ),
    )
