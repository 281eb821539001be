"""The ranker's soft features. A name's first word is its group, and none depends on the knowledge base's size."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from naturalli.index.analysis import terms
from naturalli.index.vectors import unit
from naturalli.qa.chains import Chains
from naturalli.qa.listwise import softmax
from naturalli.qa.overlap import ABSENT, Overlap, share
from naturalli.qa.retrieval import NEGATION, Embedded, Floats

GROUPS = ("retrieval", "alignment", "chains", "pmi", "vectors", "wording")
SHORTLIST = 16
"""How many sentences are weighed for each choice."""

_ABSOLUTE = re.compile(r"\b(?:only|all|always|every|completely|entirely|same|identical|stops?)\b", re.I)

Named = dict[str, Floats]


class Features(NamedTuple):
    """A question's features: of each choice, and of each choice with each sentence on its shortlist."""

    choice_names: tuple[str, ...]
    choices: Floats
    pair_names: tuple[str, ...]
    pairs: Floats
    shortlist: NDArray[np.int64]
    """Choices by ``SHORTLIST``: positions in the pool."""


def features_of(overlap: Overlap, chains: Chains) -> Features:
    pairs, choices = _alignment(overlap)
    choices |= _association(overlap) | _wording(overlap)
    choices["chains two"] = np.array([path.strength for path in chains.pairs], np.float32)
    choices["chains three"] = np.array([path.strength for path in chains.triples], np.float32)
    choices["chains mass"] = chains.mass
    pairs["retrieval score"] = scores = _retrieval_scores(overlap)
    choices |= {f"retrieval top {count}": _top(scores, count) for count in (1, 3, 10)}
    on_stem = pairs["alignment stem"] + pairs["alignment stem topic"]
    on_choice = 0.3 + pairs["alignment choice"]
    if embedded := overlap.pool.embedded:
        vector_pairs, vector_choices = _vectors(embedded, overlap, pairs)
        pairs, choices = pairs | vector_pairs, choices | vector_choices
        on_stem, on_choice = on_stem + 2 * pairs["vectors stem"], on_choice + pairs["vectors choice"]
    table = np.empty((len(pairs), *scores.shape), np.float32)
    for row, values in zip(table, pairs.values(), strict=True):
        row[:] = values
    shortlist = np.full((len(scores), SHORTLIST), scores.shape[1] - 1)
    ranked = np.argsort(-on_stem * on_choice, axis=1, kind="stable")[:, :SHORTLIST]
    shortlist[:, : ranked.shape[1]] = ranked
    kept = table[:, np.arange(len(scores))[:, None], shortlist].transpose(1, 2, 0).copy()
    return Features(tuple(choices), np.array(list(choices.values()), np.float32).T, tuple(pairs), kept, shortlist)


def _retrieval_scores(overlap: Overlap) -> Floats:
    pool = overlap.pool
    scores = np.zeros((len(pool.hits), len(pool.texts)), np.float32)
    for row, hits in zip(scores, pool.hits, strict=True):
        row[np.searchsorted(pool.ids, hits.ids)] = hits.scores
    return _of_best(scores)


def _alignment(overlap: Overlap) -> tuple[Named, Named]:
    exact, soft = overlap.exact, overlap.soft
    stem, choice, choice_exact = share(overlap.stem, soft), share(overlap.own, soft), share(overlap.own, exact)
    words = overlap.words[: overlap.asked]
    stem_topic, choice_topics = unit((overlap.stem @ words)[None])[0], unit(overlap.own @ words)
    topics = unit((overlap.holds * overlap.idf) @ overlap.words)
    on_stem, on_choice = topics @ stem_topic, choice_topics @ topics.T
    whole, rival = share(overlap.stem + overlap.choices, soft), _rival(choice_exact)
    side_by_side, order, nearness = overlap.sequence()
    opening = np.where(overlap.choices[:, :, None] > 0, overlap.places, ABSENT).min(axis=1, initial=ABSENT)
    pairs = {
        "ask": share(overlap.ask, soft),
        "ask exact": share(overlap.ask, exact),
        "ask end": share(_closing(overlap), soft),
        "stem": stem,
        "stem exact": share(overlap.stem, exact),
        "stem relative": _of_best(stem),
        "stem rare": share(overlap.stem**3, soft),
        "stem focus": share(_focus(overlap), soft),
        "stem missing": ((1 - soft) * overlap.stem[:, None]).max(axis=0, initial=0),
        "stem topic": on_stem,
        "choice": choice,
        "choice exact": choice_exact,
        "choice whole": share(overlap.choices, soft),
        "choice missing": ((1 - soft) * overlap.own[:, :, None]).max(axis=1, initial=0),
        "choice lead": choice - _rival(choice),
        "choice topic": on_choice,
        "choice topic lead": on_choice - on_choice.mean(axis=0),
        "choice opens": 1 / (1 + opening),
        "rival": rival,
        "statement": whole,
        "density": overlap.density(),
        "length": np.log1p(overlap.lengths),
        "side by side": side_by_side,
        "order": order,
        "nearness": nearness,
        "opposed": overlap.opposed,
        "choice terms": np.log1p((overlap.choices > 0).sum(axis=1, keepdims=True)),
        "ask terms": np.log1p(len(overlap.pool.topic.ask)),
        "scenario terms": np.log1p(len(overlap.pool.topic.scenario)),
    }
    choices = {
        "top 1": _top(stem * choice, 1),
        "top 5": _top(stem * choice, 5),
        "statement": _top(whole, 1),
        "votes": choice_exact @ softmax(stem / 0.1),
        "soft votes": choice @ softmax(stem / 0.1),
        "topic votes": on_choice @ softmax(on_stem / 0.07),
        "exclusive": _top(stem * choice_exact * (1 - rival), 3),
        "topic": choice_topics @ stem_topic,
        "choice gathered": share(overlap.own, (soft * stem).max(axis=1, keepdims=True))[:, 0],
        "stem gathered": share(overlap.stem, (soft[:, None] * choice_exact).max(axis=2)),
    }
    return _grouped("alignment", pairs), _grouped("alignment", choices)


def _closing(overlap: Overlap) -> Floats:
    """The asking sentence's weights, raised toward its end, where a question usually comes to its point."""
    later = np.cumsum(overlap.ask[::-1] > 0)[::-1]
    return (overlap.ask * 0.6**later).astype(np.float32)


def _focus(overlap: Overlap) -> Floats:
    """The stem's weights, raised for the words that are near the choices in meaning."""
    words = overlap.words[: overlap.asked]
    subject = unit(unit(overlap.own @ words).sum(axis=0, keepdims=True))[0]
    return overlap.stem * np.clip(words @ subject + 0.15, 0.02, 1)


def _association(overlap: Overlap) -> Named:
    """Pointwise mutual information between the stem's words and the choice's, smoothed for small counts."""
    pool, topic = overlap.pool, overlap.pool.topic
    columns = [overlap.column[term] for choice in topic.choices for term in choice]
    owners = np.repeat(np.arange(len(topic.choices)), [len(choice) for choice in topic.choices])
    weights = overlap.own[:, columns] * (owners == np.arange(len(topic.choices))[:, None])
    counts = np.array([pool.frequency[term] for term in overlap.vocabulary[: overlap.asked]], np.float32)
    stem = slice(len(topic.stem))
    products = counts[stem, None] * counts[columns]
    pmi = np.log((pool.together + 0.5) / (products / max(pool.size, 1) + 0.5))
    by_word = {
        "mean": share(overlap.stem[stem], pmi),
        "positive": share(overlap.stem[stem], np.maximum(pmi, 0)),
        "focus": share(_focus(overlap)[stem], pmi),
        "strongest": pmi.max(axis=0, initial=0),
        "cosine": share(overlap.stem[stem], np.sqrt(pool.together / (np.sqrt(products) + 5))),
        "rarity": overlap.idf[columns],
        "unseen": counts[columns] == 0,
    }
    found = {name: share(weights, values[:, None])[:, 0] for name, values in by_word.items()}
    found["each stem word"] = share(overlap.stem[stem], (pmi[:, None] * (weights > 0)).max(axis=2, initial=0))
    return _grouped("pmi", found)


def _wording(overlap: Overlap) -> Named:
    """What a choice's own text gives away. Mostly it corrects the other features, which favour long choices."""
    texts, stem = overlap.pool.topic.choice_texts, set(overlap.pool.topic.stem)
    found = {
        "length": np.log1p([len(text) for text in texts]),
        "echo": np.array([len(own & stem) / max(len(own), 1) for own in map(set, map(terms, texts))]),
        "shared": 1 - overlap.own.sum(axis=1) / np.maximum(overlap.choices.sum(axis=1), 1e-6),
        "absolute": np.array([_ABSOLUTE.search(text) is not None for text in texts]),
        "negation": np.array([NEGATION.search(text) is not None for text in texts]),
    }
    return _grouped("wording", found)


def _vectors(embedded: Embedded, overlap: Overlap, aligned: Named) -> tuple[Named, Named]:
    sentences = embedded.sentences
    stem, statement, choice = (
        sentences @ embedded.stem,
        embedded.statements @ sentences.T,
        embedded.choices @ sentences.T,
    )
    votes, direct = softmax(stem / 0.05), embedded.choices @ embedded.stem
    salience = overlap.stem * (overlap.exact @ softmax(statement.max(axis=0) / 0.07) + 0.1)
    pairs = {
        "stem": stem,
        "stem relative": stem - stem.max(),
        "stem best": stem.max(),
        "stem salient": share(salience, overlap.soft),
        "statement": statement,
        "statement relative": statement - statement.max(),
        "statement centred": statement - statement.mean(axis=0),
        "statement lead": statement - _rival(statement),
        "choice": choice,
        "choice relative": choice - choice.max(axis=1, keepdims=True),
        "choice centred": choice - choice.mean(axis=0),
        "choice lead": choice - _rival(choice),
        "typical": sentences @ unit((votes @ sentences)[None])[0],
        "direct": direct[:, None],
        "choices alike": np.linalg.norm(embedded.choices.mean(axis=0)),
    }
    choices = {
        "direct": direct,
        "statement to stem": embedded.statements @ embedded.stem,
        "central": embedded.choices @ embedded.choices.mean(axis=0),
        "top 1": _top(statement, 1),
        "top 5": _top(statement, 5),
        "votes": aligned["alignment choice exact"] @ votes,
        "soft votes": aligned["alignment choice"] @ votes,
        "choice votes": choice @ votes,
        "statement votes": statement @ votes,
        "both": _top(stem * choice, 3),
        "stem and words": _top(stem * aligned["alignment choice"], 3),
    }
    return _grouped("vectors", pairs), _grouped("vectors", choices)


def _grouped(group: str, features: dict[str, NDArray]) -> Named:
    return {f"{group} {name}": values for name, values in features.items()}


def _top(values: Floats, count: int) -> Floats:
    return np.sort(values, axis=1)[:, -count:].sum(axis=1) / count


def _of_best(values: Floats) -> Floats:
    return values / max(values.max(), 1e-6)


def _rival(values: Floats) -> Floats:
    """For each choice, the highest value among the other choices."""
    if len(values) < 2:
        return np.zeros_like(values)
    ranked = np.sort(values, axis=0)
    return np.where(values == ranked[-1], ranked[-2], ranked[-1])
