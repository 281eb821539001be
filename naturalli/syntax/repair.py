"""Parses again, with stand-in words, the sentences whose first parse is ungrammatical.

The parser takes verbs for nouns, most of all beside words it has never met. It is rarely wrong about "eats", so each
doubtful word is tried as a plain verb, noun or adjective. A reading costs its faults plus how unlikely the tagger
found the tags it forces, and the cheapest reading is kept.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from naturalli.syntax import grammar, splice
from naturalli.syntax.draft import Draft, word_set
from naturalli.syntax.faults import ARGUMENTS, FINITE, NOUNS, VERBS, Fault, find_faults
from naturalli.syntax.lemmas import BE, Morphology
from naturalli.syntax.network import Analysis, Network
from naturalli.syntax.tidy import tidy

ROUNDS = 2
TRIES = 7  # swaps a round; fewer for slight faults in a sentence of more than SHORT words
SHORT = 12
LONGEST = 60  # words in a sentence that is parsed again
LONGEST_FOR_GRAMMAR = 32

# Prices are on the scale of the faults' weights.
DOUBT_WEIGHT = 0.4  # of each unit by which a tag's logit trails the best
MOST_DOUBT = 6.0
RARITY_WEIGHT = 0.7
SWAP_COST = 0.5
SAME_TAG_COST = 1.5  # swaps that only confirm the tagger may hide a fault instead of mending it
GRAMMAR_COST = 1.0
SETTLED = 2.5  # a reading this cheap is not worth improving
SLIGHT = 3  # faults that a clause may have and still stand alone

_STAND_INS = {"VBZ": "eats", "VBP": "eat", "VBD": "ate", "VBN": "eaten", "VBG": "eating"}
_STAND_INS |= {"NN": "animal", "NNS": "animals", "JJ": "happy"}
_ACCEPTED = {"VBP": ("VBP", "VB"), "NN": ("NN", "NNP"), "NNS": ("NNS", "NNPS")}
_KIN = {"VBP": ("VBP", "VB"), "VBD": ("VBD", "VBN"), "VBN": ("VBD", "VBN")}
_OPEN_TAGS = (VERBS - {"MD"}) | NOUNS | {"JJ", "RB", "UH", "FW", "XX", "ADD", "AFX", "LS"}
_CLOSED_WORDS = word_set(
    "be am is are was were been being have has had do does did not no never only also very so too as just even still "
    "well then there here now up down out off many few much several other such all most more less least always often "
    "someone anyone everyone nobody somebody anybody everybody something anything everything nothing none one"
)

Options = list[dict[str, float]]
"""For each word, the tags that it can have and the price of each."""
Trial = tuple[int, dict[int, str]]
"""A sentence's number, and the tags to force in it."""


class Reading(NamedTuple):
    """A parse of a sentence in which the words at ``swaps`` were replaced by stand-ins for the given tags."""

    cost: float
    draft: Draft
    faults: list[Fault]
    swaps: dict[int, str]
    price: float


class Repairer:
    """Gives the best reading that it can find of each sentence."""

    def __init__(self, network: Network, morphology: Morphology) -> None:
        self._network, self._morphology = network, morphology
        self._columns = [(tag, column) for column, tag in enumerate(network.tags) if tag in _OPEN_TAGS | {"IN", "RP"}]

    def read(self, sentences: Sequence[list[str]]) -> list[Reading]:
        firsts = self._network.analyse(sentences)
        spliced = {n: found for n, first in enumerate(firsts) if (found := splice.find_clauses(first.draft))}
        pieces = [_alone(sentences[n], clause) for n, clauses in spliced.items() for clause in clauses]
        parts = iter(self._repair(pieces, self._network.analyse(pieces)))
        joined = {}
        for n, clauses in spliced.items():
            own = list(islice(parts, len(clauses)))
            if all(part.cost - part.price <= SLIGHT and splice.is_clause(part.draft) for part in own):
                whole = splice.join(firsts[n].draft.words, clauses, [part.draft for part in own])
                joined[n] = Reading(0, whole, [], {}, 0)
        rest = [n for n in range(len(sentences)) if n not in joined]
        joined.update(zip(rest, self._repair([sentences[n] for n in rest], [firsts[n] for n in rest]), strict=True))
        return [joined[n] for n in range(len(sentences))]

    def _repair(self, sentences: Sequence[list[str]], firsts: Sequence[Analysis]) -> list[Reading]:
        best = [self._reading(first.draft, {}, 0) for first in firsts]
        pending = [n for n, reading in enumerate(best) if reading.faults and len(sentences[n]) <= LONGEST]
        options = {n: self._options(firsts[n]) for n in pending}
        for n in pending:
            if (retagged := self._retag(best[n], options[n])).cost < best[n].cost:
                best[n] = retagged
        pending = [n for n in pending if best[n].cost > SETTLED]
        charted = {n: found for n in pending if (found := self._chart(firsts[n].draft, options[n]))}
        trials = [(n, reading.swaps) for n, reading in charted.items() if reading.swaps]
        for _ in range(ROUNDS):
            trials += [(n, swaps) for n in pending for swaps in self._trials(best[n], options[n])]
            improved = set()
            for wave in _waves(trials):
                priced = [(n, swaps, _price(swaps, firsts[n].draft, options[n])) for n, swaps in wave]
                priced = [(n, swaps, price) for n, swaps, price in priced if price < best[n].cost]
                analyses = self._network.analyse([_swapped(sentences[n], swaps) for n, swaps, _ in priced])
                for (n, swaps, price), (draft, _) in zip(priced, analyses, strict=True):
                    if all(draft.tags[index] in _ACCEPTED.get(tag, (tag,)) for index, tag in swaps.items()):
                        draft.words = firsts[n].draft.words
                        if (reading := self._reading(draft, swaps, price)).cost < best[n].cost:
                            best[n] = reading
                            improved.add(n)
            pending, trials = [n for n in pending if n in improved and best[n].faults], []
        for n, reading in charted.items():
            if reading.cost < best[n].cost:
                best[n] = reading
        return best

    def _reading(self, draft: Draft, swaps: dict[int, str], price: float) -> Reading:
        tidy(draft)
        faults = find_faults(draft, self._morphology)
        return Reading(price + sum(weight for weight, _ in faults), draft, faults, swaps, price)

    def _options(self, first: Analysis) -> Options:
        options = []
        doubts = ((first.scores.max(axis=1, keepdims=True) - first.scores) * DOUBT_WEIGHT).tolist()
        for word, current, row in zip(first.draft.words, first.draft.tags, doubts, strict=True):
            doubt = {tag: row[column] for tag, column in self._columns}
            own, strange = {current: 0.0}, self._morphology.strangeness(word, current)
            if word not in _CLOSED_WORDS and (current in _OPEN_TAGS or word == "like" or strange):
                for tag in self._morphology.tags(word):
                    own[tag] = min(MOST_DOUBT, *(doubt[kin] for kin in _KIN.get(tag, (tag,))))
                    own[tag] += RARITY_WEIGHT * self._morphology.rarity(word, tag) * (tag[0] != current[0])
                if not self._morphology.is_known(word):  # new words are mostly nouns, whatever they look like
                    own |= {tag: min(own[tag], 1.0) for tag in self._morphology.tags(word)[:1] if tag in NOUNS}
                if "VBP" in own:
                    own["VB"] = own["VBP"]
            elif current in ("IN", "RP", "RB", "TO"):
                own |= {tag: doubt[tag] for tag in ("IN", "RP", "RB") if doubt[tag] < MOST_DOUBT / 2}
            options.append(own)
        return options

    def _retag(self, first: Reading, options: Options) -> Reading:
        """The same arcs, with tags that suit them: where tagger and parser disagree, the parser may be right."""
        draft = replace(first.draft, tags=list(first.draft.tags), heads=list(first.draft.heads))
        draft.labels = list(draft.labels)
        price = 0.0
        for index in sorted({place for _, place in first.faults}):
            suited = [tag for tag in options[index] if tag in _suited_tags(draft, index)]
            if suited:
                costs = {t: options[index][t] + self._morphology.strangeness(draft.words[index], t) for t in suited}
                draft.tags[index] = min(costs, key=costs.__getitem__)
                price += options[index][draft.tags[index]]
        return self._reading(draft, {}, price)

    def _chart(self, first: Draft, options: Options) -> Reading | None:
        """The grammar's reading, with the swaps that could lead the parser to it."""
        words, tags = first.words, first.tags
        if len(words) > LONGEST_FOR_GRAMMAR or not all(word[-1].isalnum() or word in ".," for word in words):
            return None
        priced = [
            {tag: cost + self._morphology.strangeness(word, tag) for tag, cost in own.items()}
            for word, own in zip(words, options, strict=True)
        ]
        if not (found := grammar.parse(first, priced)):
            return None
        draft = found[0]
        changed = {i: tag for i, tag in enumerate(draft.tags) if tag != tags[i] and tag in options[i]}
        price = GRAMMAR_COST + sum(SWAP_COST + options[index][tag] for index, tag in changed.items())
        return self._reading(draft, {i: tag for i, tag in changed.items() if tag in _STAND_INS}, price)

    def _trials(self, reading: Reading, options: Options) -> Iterator[dict[int, str]]:
        """The cheapest further swaps that could still pay for themselves."""
        draft, budget = reading.draft, reading.cost - reading.price
        changes = []
        for index, own in enumerate(options):
            if index in reading.swaps or draft.words[index] in _CLOSED_WORDS:
                continue
            distance = min((abs(index - place) for _, place in reading.faults), default=0)
            for tag, price in own.items():
                if tag in _STAND_INS and SWAP_COST + price < budget and not (index == 0 and tag[0] == "V"):
                    unchanged = tag == draft.tags[index]
                    if not unchanged or distance < 3:
                        changes.append((price + 0.3 * min(distance, 6) + 3 * (unchanged and distance > 0), index, tag))
        tries = TRIES if len(options) <= SHORT else min(TRIES, int(budget) - 1)
        for _, index, tag in sorted(changes)[:tries]:
            swaps = reading.swaps | {index: tag}
            yield swaps
            before = index - 1
            if tag in FINITE and before not in swaps and draft.words[before] not in _CLOSED_WORDS:
                noun = "NNS" if tag == "VBP" or (tag == "VBD" and "NNS" in options[before]) else "NN"
                if noun in options[before]:  # the word before a new verb as its subject
                    yield swaps | {before: noun}


def _waves(trials: list[Trial]) -> tuple[list[Trial], list[Trial]]:
    """Each sentence's first two trials, and the rest, which a cheap reading from those may make needless."""
    waves: tuple[list[Trial], list[Trial]] = [], []
    seen: Counter[int] = Counter()
    for trial in trials:
        seen[trial[0]] += 1
        waves[seen[trial[0]] > 2].append(trial)
    return waves


def _price(swaps: dict[int, str], first: Draft, options: Options) -> float:
    price = sum(SWAP_COST + options[index][tag] for index, tag in swaps.items())
    return price + SAME_TAG_COST * all(first.tags[index] == tag for index, tag in swaps.items())


def _suited_tags(draft: Draft, index: int) -> Container[str]:
    below = {draft.labels[child]: draft.words[child] for child in draft.children(index)}
    if "auxpass" in below:
        return ("VBN",)
    if "aux" in below:
        return ("VBG",) if below["aux"] in BE else ("VBN",) if below["aux"] in ("has", "have", "had") else ("VB",)
    if "nsubj" in below:
        return FINITE
    if draft.labels[index] in ("amod", "acomp"):
        return ("JJ", "NN")
    return NOUNS if draft.labels[index] in ARGUMENTS | {"compound"} else ()


def _alone(words: list[str], clause: range) -> list[str]:
    piece = words[clause.start : clause.stop]
    piece[0] = piece[0][0].upper() + piece[0][1:]
    return piece if clause.stop == len(words) else [*piece[:-1], piece[-1].rstrip(), "."]


def _swapped(words: list[str], swaps: dict[int, str]) -> list[str]:
    words = list(words)
    for index, tag in swaps.items():
        stand_in = _STAND_INS[tag] if index else _STAND_INS[tag].capitalize()
        words[index] = stand_in + " " if words[index][-1] == " " else stand_in
    return words
