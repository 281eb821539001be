"""One suite for every store, checked against plain Python."""

import math
import random

import numpy as np
import pytest

from naturalli.index.analysis import terms
from naturalli.index.base import Query
from naturalli.index.vectors import embed
from naturalli.search.keys import sentence_keys
from naturalli.search.prover import Prover


@pytest.fixture(scope="module")
def everything(zoo):
    return zoo.sentences(range(len(zoo)))


def plain_bm25(documents, query):
    average = sum(map(len, documents)) / len(documents)
    counts = {term: sum(term in document for document in documents) for term in query.terms}
    scores = {}
    for id, document in enumerate(documents):
        if set(query.terms) & set(document) and all(set(group) & set(document) for group in query.groups):
            scores[id] = sum(
                math.log(1 + (len(documents) - counts[term] + 0.5) / (counts[term] + 0.5))
                * document.count(term)
                / (document.count(term) + 1.2 * (0.25 + 0.75 * len(document) / average))
                for term in query.terms
            )
    return scores


def test_sentences_come_back_whole(zoo, everything, parser, statements):
    assert [sentence.text for sentence in everything] == [*statements(300), "Storage is 5 GB."]
    assert [sentence.id for sentence in everything] == list(range(301))
    assert [sentence.tree for sentence in everything[:20]] == parser.parse(statements(300)[:20])
    assert everything[7].source.endswith("zoo.txt:8")
    assert everything[300].context == ("Free plan",)
    assert zoo.texts(np.array([300, 2, 300])) == [everything[n].text for n in (300, 2, 300)]
    assert zoo.analysed([300]) == [["storag", "5", "gb"]]


def test_postings_are_exactly_the_sentences_with_each_key(zoo, everything, lexicon):
    keys = [set(sentence_keys(sentence.tree, lexicon).tolist()) for sentence in everything]
    present = sorted(set().union(*keys))
    absent = np.random.default_rng(0).integers(0, 2**64, 5000, np.uint64)
    assert zoo.holds(np.array(present, np.uint64)).all()
    assert not zoo.holds(absent).any()
    asked = [*absent[:200].tolist(), *present[::5], present[0]]
    positions, ids = zoo.postings(np.array(asked, np.uint64))
    expected = [(at, id) for at, key in enumerate(asked) for id, own in enumerate(keys) if key in own]
    assert len(expected) > 300
    assert list(zip(positions.tolist(), ids.tolist(), strict=True)) == expected


def test_the_prover_finds_its_premises(zoo, everything, parser, lexicon):
    chosen = [s for s in everything[:300] if s.text.split()[1:3] == ["eat", "small"] and " and " not in s.text]
    shorter = [sentence.text.replace(" small", "") for sentence in chosen]
    *proved, unrelated = Prover(lexicon).prove(parser.parse([*shorter, "Whales repair engines."]), zoo)
    assert len(proved) > 3
    assert {outcome.label for outcome in proved} == {"entailment"}
    assert unrelated.label == "neutral"


def test_search_is_bm25_over_the_whole_index(zoo, everything):
    documents = [terms(sentence.text) for sentence in everything]
    vocabulary, draw = [*sorted(set().union(*documents)), "unheard"], random.Random(0)
    queries = [
        Query(draw.choices(vocabulary, k=5), [draw.sample(vocabulary, 3) for _ in range(n % 3)]) for n in range(45)
    ]
    for query, hits in zip(queries, zoo.search(queries, 7), strict=True):
        scores = plain_bm25(documents, query)
        assert hits.scores.tolist() == pytest.approx(sorted(scores.values(), reverse=True)[:7], rel=1e-4)
        assert hits.scores.tolist() == pytest.approx([scores[id] for id in hits.ids.tolist()], rel=1e-4)
        assert len(set(hits.ids.tolist())) == len(hits.ids)


def test_equal_scores_are_ordered_by_id(zoo, everything):
    tied = [s.id for s in everything if s.text.startswith("Owls") and len(terms(s.text)) == 4]
    assert zoo.search([Query(["owl"])], 5)[0].ids.tolist() == tied[:5]


def test_counts(zoo, everything):
    documents = [set(terms(sentence.text)) for sentence in everything]
    rows, columns = [*sorted(set().union(*documents))[:20], "unheard"], ["fish", "cat", "fish"]
    assert zoo.frequencies(rows).tolist() == [sum(term in document for document in documents) for term in rows]
    matrix, empty = zoo.cooccurrences([(rows, columns), ([], columns)])
    assert matrix.tolist() == [[sum({a, b} <= document for document in documents) for b in columns] for a in rows]
    assert empty.shape == (0, 3)


def test_vectors_and_nearest(zoo, everything):
    queries = embed([everything[42].text, "How much disk space do I get?"])
    assert zoo.vectors([42])[0] @ queries[0] > 0.999
    same, related = zoo.nearest(queries, 3)
    assert (same.ids[0], related.ids[0]) == (42, 300)
    assert related.scores == pytest.approx(zoo.vectors(related.ids) @ queries[1], abs=0.01)


def test_empty_batches_and_queries(zoo):
    nothing = np.empty(0, np.uint64)
    assert len(zoo.holds(nothing)) == len(zoo.postings(nothing)[1]) == len(zoo.frequencies([])) == 0
    assert zoo.sentences([]) == zoo.texts([]) == zoo.search([], 3) == zoo.cooccurrences([]) == []
    assert zoo.vectors([]).shape == (0, 384)
    assert zoo.nearest(embed([]), 3) == []
    queries = [Query([]), Query(["cat"], [[]]), Query(["unheard"]), Query(["unheard"], [["cat"]])]
    assert [len(hits.ids) for hits in zoo.search(queries, 3)] == [0, 0, 0, 0]


def test_text_is_never_query_syntax(zoo):
    odd = ["*:*", "{!lucene}*", "NOT", '"', "\\", "cat OR dog", "${x}", "ca*"]
    assert len(zoo.search([Query(odd), Query(["cat"], [odd])], 3)[0].ids) == 0
    assert zoo.frequencies(odd).sum() == zoo.cooccurrences([(odd, odd)])[0].sum() == 0
