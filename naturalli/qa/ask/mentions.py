"""Retrieves the sentences on an open question, and describes each phrase of them that could answer it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

import numpy as np

from naturalli.index.analysis import terms
from naturalli.index.base import Index, Query
from naturalli.index.vectors import embed
from naturalli.lexicon import Lexicon
from naturalli.qa.ask.sorts import fits_sort, is_kind_of
from naturalli.qa.ask.spans import Shape, Span, marker, role, spans_of
from naturalli.qa.ask.wanted import Sort, Wanted
from naturalli.qa.claims.gist import PARTS_OF_SPEECH
from naturalli.qa.claims.headings import Outline, Subject
from naturalli.qa.claims.kinship import Kin, kinship
from naturalli.qa.overlap import UNRELATED
from naturalli.qa.retrieval import NEGATION, Floats, regrouped
from naturalli.qa.words import word_vectors
from naturalli.search.store import Sentence
from naturalli.syntax.draft import word_set
from naturalli.syntax.tree import ROOT, Tree, Word

RETRIEVED = 30
FEW = 100
"""Of a knowledge base this small every sentence is looked at, since the search does not see headings."""
READ = 16
"""How many of the retrieved sentences are searched for phrases."""
LEAST_COVERAGE = 0.35
"""A sentence that holds less of the question, its words weighted by rarity, answers nothing."""
FEW_TERMS = 3
"""In a question of no more terms than this, every noun matters."""

_ROLES = {"nsubj": 0, "obj": 1, "obl": 2, "nmod": 3, "root": 4, "xcomp": 4, "appos": 5, "conj": 6}
_KINDS = {"NOUN": 0, "PROPN": 1, "ADJ": 2, "VERB": 3}
_SHAPES = Shape.DESCRIPTION + 1
_PRONOUNS = word_set("it they he she its their his her")
_NAMES = re.compile(r"\b(?:called|known as|termed|named|referred to as)(?: the| an?)?$")


class Mention(NamedTuple):
    sentence: Sentence
    span: Span
    coverage: float


@dataclass
class Mentions:
    """A question's phrases, and a row of features for each."""

    found: list[Mention]
    features: Floats


class _Source(NamedTuple):
    sentence: Sentence
    coverage: float
    features: list[float]


def gather(questions: Sequence[Wanted], index: Index, lexicon: Lexicon) -> list[Mentions]:
    """The mentions of each question, from a few calls to the index."""
    hits = index.search([Query(wanted.terms) for wanted in questions], RETRIEVED)
    ids = [own.ids.tolist() if len(index) > FEW else list(range(len(index))) for own in hits]
    if index.has_vectors and len(index):
        asked = embed([wanted.text for wanted in questions])
        nearest = index.nearest(asked, RETRIEVED // 2)
        ids = [list(dict.fromkeys(own + near.ids.tolist())) for own, near in zip(ids, nearest, strict=True)]
    flat = [id_ for own in ids for id_ in own]
    pools = regrouped(index.sentences(flat), ids)
    cosines = [[0.0] * len(own) for own in ids]
    if index.has_vectors and flat:
        owners = np.repeat(np.arange(len(ids)), [len(own) for own in ids])
        cosines = regrouped(np.einsum("ij,ij->i", index.vectors(flat), asked[owners]).tolist(), ids)
    lent = _antecedents([sentence for pool in pools for sentence in pool], index)
    vocabulary = {term for pool in pools for sentence in pool for term in _terms(sentence.text)}
    listed = list(vocabulary.union(*(wanted.terms for wanted in questions)))
    frequency = dict(zip(listed, index.frequencies(listed).tolist(), strict=True))
    outline = Outline(index, (sentence for pool in pools for sentence in pool))
    found = []
    for wanted, pool, cosine in zip(questions, pools, cosines, strict=True):
        subject, reader = Subject(wanted.tree), _Reader(wanted, frequency, len(index), lexicon, lent)
        kept = [pair for pair in zip(pool, cosine, strict=True) if not outline.rival(subject, pair[0])]
        found.append(reader.mentions(kept))
    return found


def _antecedents(sentences: Sequence[Sentence], index: Index) -> dict[int, list[str]]:
    """For each sentence that opens with a pronoun, the terms of the subject before it."""
    leaning = {s.id: s for s in sentences if s.id and s.tree.words[0].lemma in _PRONOUNS}
    found = {}
    for sentence, before in zip(leaning.values(), index.sentences([id_ - 1 for id_ in leaning]), strict=True):
        tree = before.tree
        if before.context == sentence.context and before.source.split(":")[:-1] == sentence.source.split(":")[:-1]:
            subject = (at for own in tree.children[tree.root] if role(tree, own) == "nsubj" for at in tree.span(own))
            found[sentence.id] = [term for at in subject for term in _terms(tree.words[at].form)]
    return found


@lru_cache(1 << 13)
def _terms(text: str) -> list[str]:
    return terms(text)


@lru_cache(1 << 12)
def _stems(tree: Tree) -> list[str]:
    """Each word's last term, or nothing."""
    return [(terms(word.form) or [""])[-1] for word in tree.words]


class _Reader:
    def __init__(
        self, wanted: Wanted, frequency: dict[str, int], size: int, lexicon: Lexicon, lent: dict[int, list[str]]
    ) -> None:
        self.wanted, self.frequency, self.size, self.lexicon, self.lent = wanted, frequency, size, lexicon, lent
        weights = np.array([self.rarity(term) for term in wanted.terms], np.float32)
        self.weights = weights / max(weights.sum(), 1e-6)
        self.weight = dict(zip(wanted.terms, self.weights.tolist(), strict=True))
        self.said = {*wanted.terms, *terms(wanted.text)}
        self.type = (terms(wanted.noun) or [""])[-1]
        self.vectors = word_vectors().of([*wanted.terms, self.type])
        self.likeness: dict[str, list[float]] = {}
        """For a term, its cosine with the type, with the nearest word of the question, and with all of them."""
        self.unknown = [
            word
            for at, word in enumerate(wanted.tree.words)
            if at
            and word.lemma != wanted.noun
            and any(term in self.weight and not frequency.get(term, 1) for term in _terms(word.form))
        ]

    def rarity(self, term: str) -> float:
        return log((self.size + 2) / (self.frequency.get(term, 0) + 1)) / log(self.size + 2)

    def speaks_of(self, word: Word, sentence: Sentence, held: list[str]) -> bool:
        """Whether a sentence can be about a word of the question that no sentence has.

        A name must be in its headings. A noun needs a word of like meaning, and no word may meet its opposite.
        """
        if set(_terms(word.form)) <= set(held):
            return True
        if word.form[0].isupper() or word.form[0].isdigit():
            return False
        claimed = word.lemma, PARTS_OF_SPEECH.get(word.upos, "n")
        said = ((own.lemma, PARTS_OF_SPEECH[own.upos]) for own in sentence.tree.words if own.upos in PARTS_OF_SPEECH)
        kins = {related.kin for own in said if (related := kinship(own, claimed, self.lexicon))}
        if Kin.SAME in kins or Kin.CONVERSE in kins:
            return True
        return not kins and (word.upos != "NOUN" or len(self.weight) > FEW_TERMS)

    def mentions(self, pool: list[tuple[Sentence, float]]) -> Mentions:
        sources = self._sources(pool) if pool and self.wanted.terms else []
        offered = [(source, list(self._offered(source.sentence.tree))) for source in sources]
        votes: Counter[tuple[str, ...]] = Counter()
        for source, spans in offered:
            votes.update(dict.fromkeys((span.terms for span in spans), source.coverage**2))
        last = list({span.terms[-1] for _, spans in offered for span in spans})
        if last:
            cosines = word_vectors().of(last) @ self.vectors.T
            columns = cosines[:, -1], cosines[:, :-1].max(axis=1), cosines[:, :-1] @ self.weights
            self.likeness = dict(zip(last, np.stack(columns, axis=1).tolist(), strict=True))
        found, rows = [], []
        for source, spans in offered:
            tree = source.sentence.tree
            places = [(at, self.weight[stem]) for at, stem in enumerate(_stems(tree)) if stem in self.weight]
            left = {term: self.rarity(term) ** 2 for term in _terms(tree.text) if term not in self.said}
            for span in spans:
                found.append(Mention(source.sentence, span, source.coverage))
                own = self._of_span(tree, span, votes[span.terms], left)
                rows.append([*source.features, *own, *self._of_place(tree, span, places), *self._of_type(tree, span)])
        return Mentions(found, np.array(rows, np.float32))

    def _offered(self, tree: Tree) -> Iterator[Span]:
        for span in spans_of(tree):
            echoes = self.wanted.sort in (Sort.PLACE, Sort.PERSON) and span.terms[-1] in self.said
            if not (echoes or self.said.issuperset(span.terms)) and fits_sort(self.wanted, tree, span, self.lexicon):
                yield span

    def _sources(self, pool: list[tuple[Sentence, float]]) -> list[_Source]:
        """The sentences that speak most of the question. One shared word is too little."""
        held = [
            [*self.lent.get(s.id, ()), *_terms(s.text), *(term for heading in s.context for term in _terms(heading))]
            for s, _ in pool
        ]
        vocabulary = list(dict.fromkeys([*self.wanted.terms, *(term for own in held for term in own)]))
        column = {term: at for at, term in enumerate(vocabulary)}
        similar = np.clip((self.vectors[:-1] @ word_vectors().of(vocabulary).T - UNRELATED) / (1 - UNRELATED), 0, 1)
        np.fill_diagonal(similar, 1)
        pairs, negated = set(pairwise(self.wanted.terms)), bool(NEGATION.search(self.wanted.text))
        rows = []
        for (sentence, cosine), own in zip(pool, held, strict=True):
            match = similar[:, [column[term] for term in own]].max(axis=1, initial=0)
            enough = (match > UNRELATED).sum() >= min(2, len(match)) and all(
                self.speaks_of(word, sentence, own) for word in self.unknown
            )
            soft = float(self.weights @ match) * enough
            rows.append(
                [
                    soft,
                    float(self.weights @ (match > 0.999)),
                    cosine,
                    len(pairs.intersection(pairwise(own))) / max(len(pairs), 1),
                    sum(term in self.weight for term in own) / max(len(own), 1),
                    1 - float((self.weights * (1 - match)).max() / self.weights.max()),
                    log1p(len(own)) / 3,
                    negated != bool(NEGATION.search(sentence.text)),
                ]
            )
        table = np.array(rows, np.float32)
        order = np.argsort(-(table[:, 0] + table[:, 2] + table[:, 3] / 4), kind="stable")[:READ]
        behind = table[:, :3] - table[:, :3].max(axis=0)
        asked = [self.wanted.naming, self.wanted.is_subject, bool(self.type), log1p(len(self.weight)) / 3]
        return [
            _Source(pool[at][0], rows[at][0], [*rows[at], *behind[at].tolist(), 1 / rank, *asked])
            for rank, at in enumerate(order.tolist(), 1)
            if rows[at][0] >= LEAST_COVERAGE
        ]

    def _of_span(self, tree: Tree, span: Span, votes: float, left: dict[str, float]) -> list[float]:
        """The phrase itself, how often other sentences offer it, and its share of ``left``, what the question lacks."""
        new = [term for term in span.terms if term not in self.said]
        rarest = min(self.frequency.get(term, 0) for term in new)
        flags = [0.0] * (_SHAPES + 12)
        flags[min(span.shape, Shape.DESCRIPTION)] = 1
        flags[_SHAPES + _ROLES.get(role(tree, span.head), 7)] = 1
        flags[_SHAPES + 8 + _KINDS.get(tree.words[span.head].upos, 0)] = 1
        known = span.end - span.start > 1 and _is_noun(_lemmas(tree, span), self.lexicon)
        return [
            *flags,
            min(len(span.terms), 4) / 4,
            1 - len(new) / len(span.terms),
            max(map(self.rarity, new)),
            known,
            log1p(votes),
            votes / (votes + rarest**0.5),
            sum(left.get(term, 0) for term in new) / (sum(left.values()) or 1),
            len(new) < len(span.terms) and span.terms[0] in self.said,
            self.wanted.naming * max(map(self.rarity, new)),
            span.start <= 1,
            span.end >= len(tree.words) - 1,
        ]

    def _of_place(self, tree: Tree, span: Span, places: list[tuple[int, float]]) -> list[float]:
        """How the phrase stands to the question's words in its sentence."""
        words, stems, wanted = tree.words, _stems(tree), self.wanted
        depth, at = {ROOT: len(words)}, span.head
        while at != ROOT:
            depth[at], at = len(depth) - 1, words[at].head
        near = close = left = 0.0
        for at, weight in places:
            if not span.start <= at < span.end:
                near += weight / (span.start - at if at < span.start else at - span.end + 1) ** 0.5
                left += weight * (1 if at < span.start else -1)
                steps = 0
                while at not in depth:
                    at, steps = words[at].head, steps + 1
                close += weight / max(steps + depth[at], 1)
        before = [word.lemma for word in words[: span.start] if word.xpos != "DT"][:-4:-1]
        after = [word.lemma for word in words[span.end : span.end + 5] if word.xpos != "DT"]
        first = words[span.head].head if role(tree, span.head) == "conj" else span.head
        governor = words[first].head
        above = stems[governor] if governor != ROOT else ""
        fellows = [first, *(child for child in tree.children[first] if role(tree, child) == "conj")]
        copular = any(role(tree, child) == "cop" for at in (first, max(governor, 0)) for child in tree.children[at])
        subject = role(tree, first) == "nsubj"
        return [
            near,
            close,
            left * (-1 if wanted.is_subject else 1),
            _shared(before, wanted.before),
            _shared(after, wanted.after),
            bool(after[1:]) and after[0] in ("be", "that", "which", ",") and after[1] in wanted.after[:2],
            above in self.weight,
            above in wanted.verbs,
            above in wanted.verbs and (subject or words[first].deprel == "obl:agent") == wanted.is_subject,
            sum(
                self.weight.get(stems[child], 0) for child in tree.children[first] if not span.start <= child < span.end
            ),
            any(stems[at] in self.weight for at in fellows if at != span.head),
            bool(wanted.before) and marker(tree, first) == wanted.before[0],
            copular and subject,
            copular and not subject,
            bool(_NAMES.search(" ".join(word.form for word in words[max(span.start - 4, 0) : span.start]))),
            bool(before) and before[0] in ("(", ",", "or", ":"),
        ]

    def _of_type(self, tree: Tree, span: Span) -> list[float]:
        """Whether the phrase is of the type that the question names, and how like the question's words it is."""
        stems, noun, head = _stems(tree), self.wanted.noun, tree.words[span.head]
        phrase = _lemmas(tree, span) if noun else ""
        linked = [head.head, *tree.children[span.head]]
        return [
            bool(noun) and (is_kind_of(phrase, noun, self.lexicon) or is_kind_of(head.lemma, noun, self.lexicon)),
            bool(noun) and _is_noun(f"{phrase} {noun}", self.lexicon),
            span.terms[-1] == self.type,
            bool(noun) and stems[span.end : span.end + 1] == [self.type],
            bool(noun) and any(at != ROOT and stems[at] == self.type for at in linked),
            *self.likeness[span.terms[-1]],
            self.wanted.sort is Sort.PERSON and head.upos == "PROPN",
            self.wanted.sort in (Sort.PLACE, Sort.TIME)
            and (head.upos in ("PROPN", "NUM") or span.shape is Shape.WITH_OF),
            self.wanted.sort is Sort.PLACE and role(tree, span.head) == "nsubj",
        ]


@lru_cache(1 << 15)
def _is_noun(phrase: str, lexicon: Lexicon) -> bool:
    return lexicon.has(phrase, "n")


def _lemmas(tree: Tree, span: Span) -> str:
    words = tree.words[span.start : span.end]
    return " ".join([*(word.form.lower() for word in words[:-1]), words[-1].lemma])


def _shared(first: Sequence[str], second: Sequence[str]) -> float:
    """How many of the first three words agree, from the start, as a share."""
    agreed = 0
    while agreed < min(len(first), len(second), 3) and first[agreed] == second[agreed]:
        agreed += 1
    return agreed / 3
