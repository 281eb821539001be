"""How a word of a claim stands to a word of the evidence: by our table of paraphrases, the lexicon, or word vectors."""

import re
from collections import defaultdict
from enum import Enum, auto
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from naturalli.index.analysis import terms
from naturalli.lexicon import Lexicon


class Kin(Enum):
    SAME = auto()
    OPPOSITE = auto()
    CONVERSE = auto()
    """The same event with its parties exchanged, as *buy* is to *sell*."""
    ALTERNATIVE = auto()


class Kinship(NamedTuple):
    kin: Kin
    strength: float


_SIGNS = {"/": Kin.OPPOSITE, "<>": Kin.CONVERSE, "|": Kin.ALTERNATIVE}
_LINKS = {
    "equivalent": Kinship(Kin.SAME, 0.9),
    "forward": Kinship(Kin.SAME, 0.8),
    "reverse": Kinship(Kin.SAME, 0.5),
    "negation": Kinship(Kin.OPPOSITE, 0.8),
}


@lru_cache(1 << 15)
def stem_of(lemma: str) -> str:
    """A word's stem, or the stems of a phrase's words."""
    return " ".join((terms(word) or [word])[-1] for word in lemma.split())


@cache
def paraphrases(stemmed: bool = True) -> dict[str, dict[str, Kin]]:
    """For each stem or word of the table, how others stand to it. Sameness outranks the other relations."""
    table: dict[str, dict[str, Kin]] = defaultdict(dict)
    spelled = stem_of if stemmed else str
    for line in files("naturalli").joinpath("data/claims/paraphrases.txt").read_text("utf-8").splitlines():
        parts = [] if line.startswith("#") else re.split(r" (/|<>|\|) ", line)
        sides = [[spelled(word.replace("_", " ")) for word in side.split()] for side in parts[::2]]
        for side in sides:
            for other in sides:
                kin = Kin.SAME if side is other else _SIGNS[parts[1]]
                for stem in side:
                    table[stem].update({word: kin for word in other if table[stem].get(word) is not Kin.SAME})
    return dict(table)


@lru_cache(1 << 17)
def kinship(said: tuple[str, str], claimed: tuple[str, str], lexicon: Lexicon) -> Kinship | None:
    """How the claimed word stands to the one that was said. Each is a lemma with its part of speech."""
    exact = paraphrases(False).get(said[0], {}).get(claimed[0])
    if kin := exact or paraphrases().get(stem_of(said[0]), {}).get(stem_of(claimed[0])):
        return Kinship(kin, 0.9 if kin is Kin.SAME else 0.8)
    if said[1] == claimed[1] and (link := lexicon.relate(said[0], claimed[0], said[1])):
        if link.relation == "alternation":
            return Kinship(Kin.OPPOSITE if link.kind == "antonym" else Kin.ALTERNATIVE, 0.7)
        found = _LINKS[link.relation]
        return found._replace(strength=found.strength - min(link.cost, 1) / 4)
    return Kinship(Kin.SAME, 0.9) if claimed in lexicon.derived(*said) else None
