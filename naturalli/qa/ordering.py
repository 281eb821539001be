"""How well the retrieved sentences agree with the order of a list."""

import re
from collections import Counter
from itertools import combinations

import numpy as np

from naturalli.index.analysis import terms
from naturalli.qa.retrieval import Floats, Pool
from naturalli.qa.wording.kinds import items_of

_BACKWARDS = re.compile(
    r"\b(?:after|follows?|from|eats?|feeds? on|made (?:up )?of|composed|contains?|consists?|groups? of"
    r"|larger|bigger|greater|higher|longer|heavier|faster|hotter|farther|more)\b"
)
"""Between two things, these words say that the second comes first in time, or is the lesser."""
_DESCENDING = re.compile(
    r"\b(?:from|with) (?:the )?(?:largest|biggest|greatest|highest|longest|heaviest|fastest|hottest|farthest|most"
    r"|last)\b|\b(?:decreasing|descending)\b"
)


def agreement(pool: Pool) -> Floats:
    """For each choice, from -1 to 1: the mean vote of the sentences on each pair of its items."""
    lists = [[frozenset(terms(item)) for item in items_of(text)] for text in pool.topic.choice_texts]
    items = {item for members in lists for item in members if item}
    votes: Counter[tuple[frozenset[str], frozenset[str]]] = Counter()
    for text, held in zip(pool.texts, pool.terms, strict=True):
        words = text.lower().split()
        places = {term: at for at, word in reversed(list(enumerate(words))) for term in terms(word)}
        found = [(max(places.get(term, 0) for term in item), item) for item in items if item.issubset(held)]
        for (start, first), (end, second) in combinations(sorted(found, key=lambda entry: entry[0]), 2):
            if start < end:
                votes[(second, first) if _BACKWARDS.search(" ".join(words[start:end])) else (first, second)] += 1
    sign = -1 if _DESCENDING.search(pool.topic.stem_text.lower()) else 1
    scores = []
    for members in lists:
        margins = [(votes[a, b] - votes[b, a]) / (votes[a, b] + votes[b, a] + 0.5) for a, b in combinations(members, 2)]
        scores.append(sign * sum(margins) / max(len(margins), 1))
    return np.array(scores, np.float32)
