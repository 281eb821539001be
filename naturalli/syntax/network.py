"""Runs a spaCy pipeline's tagger and parser on given words, and nothing else."""

import threading
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from naturalli.syntax.draft import Draft
from naturalli.syntax.tree import ROOT

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BATCH_WORDS = 1500
REMEMBERED_WORDS = 100_000
_NORMS = {"n't": "not", "ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'re": "are", "'ve": "have"}
_NORMS |= {"'m": "am"}


class Analysis(NamedTuple):
    """A parse, and the tagger's score for each word (row) and tag (column)."""

    draft: Draft
    scores: np.ndarray


class Network:
    """Analyses sentences given as words, each followed by its space if it has one."""

    def __init__(self, nlp: "Language") -> None:
        self._nlp = nlp
        self._tagger: Any = nlp.get_pipe("tagger")
        self._parser: Any = nlp.get_pipe("parser")
        _use_numpys_blas(self._tagger, self._parser)
        self.tags = list(nlp.pipe_labels["tagger"])
        self._lock = threading.Lock()
        self._blas = ThreadpoolController().select(user_api="blas")
        self._encoder = WindowEncoder(nlp) if WindowEncoder.suits(nlp) else None

    def analyse(self, sentences: Sequence[Sequence[str]]) -> list[Analysis]:
        if not sentences:
            return []
        with self._lock, self._blas.limit(limits=1):  # on products this small, threads only wait for each other
            return [analysis for batch in _batches(sentences) for analysis in self._analyse(batch)]

    def _analyse(self, sentences: Sequence[Sequence[str]]) -> Iterator[Analysis]:
        if self._encoder:
            docs = [self._blank(len(words)) for words in sentences]
            for doc, tensor in zip(docs, self._encoder.encode(sentences), strict=True):
                doc.tensor = tensor
        else:
            docs = list(
                self._nlp.pipe((document(self._nlp, words) for words in sentences), disable=["tagger", "parser"])
            )
        scores = self._tagger.model.predict(docs)
        strings = self._nlp.vocab.strings
        for words, own, state in zip(sentences, scores, self._parser.predict(docs), strict=True):
            heads, labels = [ROOT] * len(words), ["ROOT"] * len(words)
            for arc in state.arcs:
                heads[arc["child"]], labels[arc["child"]] = arc["head"], strings[arc["label"]]
            tags = [self.tags[best] for best in own.argmax(axis=1).tolist()]
            draft = Draft([word.rstrip().lower() for word in words], tags, heads, labels)
            if "||" in "".join(labels):
                _lower_lifted_arcs(draft)
            root, *strays = draft.children(ROOT)
            for stray in strays:
                draft.attach(stray, root, "dep")
            yield Analysis(draft, own)

    def _blank(self, length: int) -> "Doc":
        """The tagger and parser read only a document's tensor and sentence boundaries."""
        from spacy.tokens import Doc

        return _unbroken(Doc(self._nlp.vocab, words=["x"] * length))


def _use_numpys_blas(*pipes: Any) -> None:
    """Thinc's own falls back on a generic kernel on processors that it does not know."""
    from thinc.api import NumpyOps

    ops = NumpyOps(use_blis=False)
    for layer in (layer for pipe in pipes for layer in pipe.model.walk() if type(layer.ops) is NumpyOps):
        layer.ops = ops


def _lower_lifted_arcs(draft: Draft) -> None:
    """Undo the pseudo-projective encoding (Nivre and Nilsson 2005): "a||b" is an a under the nearest b below."""
    for index, label in enumerate(draft.labels):
        if "||" in label:
            draft.labels[index], _, wanted = label.partition("||")
            below = [draft.heads[index]]
            for member in below:
                below.extend(child for child in draft.children(member) if child != index)
            draft.heads[index] = next((member for member in below[1:] if draft.labels[member] == wanted), below[0])


def document(nlp: "Language", words: Sequence[str]) -> "Doc":
    from spacy.tokens import Doc

    forms = [word.rstrip() for word in words]
    doc = Doc(nlp.vocab, words=forms, spaces=[word[-1] == " " for word in words])
    for index, form in enumerate(forms):
        if form in _NORMS:
            doc[index].norm_ = _NORMS[form]
    return _unbroken(doc)


def _unbroken(doc: "Doc") -> "Doc":
    starts = np.full((len(doc), 1), -1)
    starts[0] = 1
    return doc.from_array(["SENT_START"], starts.astype("uint64"))  # type: ignore[arg-type]


def _batches(sentences: Sequence[Sequence[str]]) -> Iterator[Sequence[Sequence[str]]]:
    start = size = 0
    for end, words in enumerate(sentences, 1):
        size += len(words)
        if size >= BATCH_WORDS or end == len(sentences):
            yield sentences[start:end]
            start, size = end, 0


class WindowEncoder:
    """The same function as spaCy's convolutional ``tok2vec``, but it embeds each distinct word only once."""

    def __init__(self, nlp: "Language") -> None:
        self._nlp = nlp
        model = nlp.get_pipe("tok2vec").model  # type: ignore[attr-defined]
        self._embed = model.get_ref("embed")
        self._layers = []
        for block in model.get_ref("encode").layers[0].layers:
            parts = {node.name: node for node in block.walk()}
            weights, bias = parts["maxout"].get_param("W"), parts["maxout"].get_param("b")
            weights = np.ascontiguousarray(weights.transpose(1, 2, 0))  # piece, input, output
            self._layers.append((weights, bias.T[:, None].copy(), *map(parts["layernorm"].get_param, "Gb")))
        self._rows: dict[str, int] = {}
        self._table = np.zeros((REMEMBERED_WORDS + 1, model.get_dim("nO")), "float32")  # row 0 pads

    @staticmethod
    def suits(nlp: "Language") -> bool:
        model = nlp.config["components"].get("tok2vec", {}).get("model", {})
        encode = model.get("encode", {})
        return (
            nlp.pipe_names == ["tok2vec", "tagger", "parser"]
            and model.get("embed", {}).get("@architectures") == "spacy.MultiHashEmbed.v2"
            and (encode.get("@architectures"), encode.get("window_size")) == ("spacy.MaxoutWindowEncoder.v2", 1)
            and all(
                nlp.config["components"][name]["model"]["tok2vec"]["@architectures"] == "spacy.Tok2VecListener.v1"
                for name in ("tagger", "parser")
            )
        )

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[np.ndarray]:
        self._learn({word for words in sentences for word in words})
        padding = [0] * len(self._layers)
        rows, starts = list(padding), []
        for words in sentences:
            starts.append(len(rows))
            rows += map(self._rows.__getitem__, words)
            rows += padding
        states = self._table[rows]
        width = states.shape[1]
        for weights, bias, gain, shift in self._layers:
            windows = np.concatenate([states[:-2], states[1:-1], states[2:]], axis=1)
            pieces = windows @ weights
            pieces += bias
            change = pieces.max(axis=0)
            change -= change.mean(axis=1, keepdims=True)
            change *= ((np.einsum("ij,ij->i", change, change) / width + 1e-8) ** -0.5)[:, None]
            change *= gain
            change += shift
            states[1:-1] += change
        return [states[start : start + len(words)] for start, words in zip(starts, sentences, strict=True)]

    def _learn(self, words: set[str]) -> None:
        if len(self._rows) + len(words) > REMEMBERED_WORDS:
            self._rows.clear()
        if new := sorted(words.difference(self._rows)):
            first = len(self._rows) + 1
            self._table[first : first + len(new)] = self._embed.predict([document(self._nlp, new)])[0]
            self._rows.update(zip(new, range(first, first + len(new)), strict=True))
