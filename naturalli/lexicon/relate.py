"""Decide how two words are related, by walking up the graph from each and weighing the senses that meet."""

import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache

from naturalli.lexicon.graph import CLASH, MEMBER, SENSE, UNLINKED, UP, Graph
from naturalli.lexicon.links import ONE_EVENT, POSSIBLE, RECOGNISED, USUAL, Clash, Link, Step, rare_sense

CACHED_WORDS = 1 << 15
_CERTAIN = 100
_LISTED = 101  # the weight of a word's own links, which beat those of its senses
_EITHER_WAY = 30  # the weight that a shared sense needs in both words to make them equivalent
_LEAST_PRODUCT = 700  # of the two weights of a link: one rare sense may pass, two may not
_LEAST_CLASH = 40  # the weight that a sense needs to exclude another word
_VERB_REACH = 2  # further up, WordNet's verbs drift: to sing is to perform, to carry out, and so to finish

_WORD, _ENTAILS, _TYPICAL, _MINED = int(Step.WORD), int(Step.ENTAILS), int(Step.TYPICAL), int(Step.STRONGER)
_LEVEL = frozenset(map(int, (Step.WORD, Step.SYNONYM, Step.USER_SYNONYM)))
_USERS = frozenset(map(int, (Step.USER_SYNONYM, Step.USER)))
_STEPS: dict[int, tuple[str, str | None]] = {
    Step.WORD: ("synonym", None),
    Step.SYNONYM: ("synonym", None),
    Step.HYPERNYM: ("hypernym", None),
    Step.ENTAILS: ("entails", None),
    Step.USER_SYNONYM: ("user", None),
    Step.USER: ("user", None),
    Step.TYPICAL: ("hypernym", 'the usual case, in which "{}" implies "{}"'),
    Step.STRONGER: ("entails", '"{}" is a stronger form of "{}"'),
    Step.BEFORE: ("happens-before", '"{}" leads to "{}"'),
}
_CLASHES: dict[int, tuple[str, str, str | None]] = {
    Clash.COMPLEMENT: ("negation", "antonym", None),
    Clash.ANTONYM: ("alternation", "antonym", None),
    Clash.PARTITION: ("alternation", "exclusive", None),
    Clash.ONE_EVENT: ("alternation", "antonym", ONE_EVENT),
    Clash.USER: ("alternation", "user", None),
    Clash.USER_COMPLEMENT: ("negation", "user", None),
}

Above = dict[int, tuple[int, int]]  # each node that includes a given one: its distance, and the path's highest Step


class Words:
    """The words of a graph and what lies above them, each worked out once."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.word = lru_cache(CACHED_WORDS)(lambda node: Word(self, node))
        self.above = lru_cache(2 * CACHED_WORDS)(self._walk_up)
        self.clashes = lru_cache(2 * CACHED_WORDS)(lambda node: graph.edges(node, CLASH))
        self._next = lru_cache(2 * CACHED_WORDS)(self._steps_from)

    def _steps_from(self, node: int, linked: bool) -> list[tuple[int, int]]:
        """Where a path may go next.

        One that a link brought to a word goes on through that word's usual sense, if it has just one. One that came
        to the word from a sense does not, since two senses of a word are not thereby related.
        """
        steps = self.graph.edges(node, UP)
        if linked and self.graph.is_word(node):
            usual = [(sense, _WORD) for sense, weight in self.graph.edges(node, SENSE) if weight >= USUAL]
            return steps + usual if len(usual) == 1 else steps
        return steps

    def _walk_up(self, start: int) -> Above:
        """Every node that includes ``start``, itself among them, by a strict path if there is one, and the shortest."""
        above = {start: (0, _WORD)}
        queue = [(start, 0, _WORD, False)]
        for node, distance, highest, linked in queue:
            for target, step in self._next(node, linked):
                if step >= _MINED and node != start:
                    continue
                far, top = distance + (step not in _LEVEL), step if step > highest else highest
                known = above.get(target)
                if known is None or (top >= _TYPICAL, far) < (known[1] >= _TYPICAL, known[0]):
                    above[target] = far, top
                    if step < _MINED:
                        queue.append((target, far, top, step != _WORD))
        return above


class Word:
    """A word with its readings, lightest first: each a sense or the word itself, its weight, and all above it."""

    def __init__(self, words: Words, node: int) -> None:
        graph = self._graph = words.graph
        self._clashes = words.clashes
        name = graph.name(node)
        self.node, self.term = node, name[1:]
        self.reach = _VERB_REACH if name[0] == "v" else sys.maxsize
        self.readings = [(sense, weight, words.above(sense)) for sense, weight in graph.edges(node, SENSE)]
        self.readings.append((node, _LISTED, words.above(node)))
        self.nodes = [reading[0] for reading in self.readings]
        # What is said of this very word and another beats any path between them.
        self.overrides: dict[int, int | None] = dict(reversed(words.clashes(node)))
        for other, _ in graph.edges(node, UNLINKED):
            self.overrides[other] = None

    @cached_property
    def covering(self) -> set[int]:
        """The nodes above any reading, however rare."""
        return set().union(*[above for _, _, above in self.readings])

    @cached_property
    def names_above(self) -> set[int]:
        """The other words for the nodes above its likely readings. ``relate`` decides whether they include it."""
        graph, found = self._graph, set[int]()
        for _, weight, above in self.readings:
            for node, (_, step) in above.items() if weight >= POSSIBLE else ():
                if step < _MINED:
                    members = [(node, RECOGNISED)] if graph.is_word(node) else graph.edges(node, MEMBER)
                    found.update(member for member, known in members if known * weight >= POSSIBLE * RECOGNISED)
        return found - {self.node}

    @cached_property
    def likely(self) -> dict[int, tuple[int, int]]:
        """The nodes surely above a likely reading, each with the heaviest such reading's weight and the distance."""
        return {
            node: (weight, distance)
            for _, weight, above in self.readings
            if weight >= _LEAST_CLASH
            for node, (distance, step) in above.items()
            if step < _TYPICAL and step != _ENTAILS and distance <= self.reach
        }

    @cached_property
    def sides(self) -> list[int]:
        """Those of the likely nodes that clash with anything."""
        return list(filter(self._clashes, self.likely))

    def clashes(self) -> Iterator[tuple[int, int, int]]:
        """Each likely node, a node that it clashes with, and the Clash."""
        return ((ours, theirs, clash) for ours in self.sides for theirs, clash in self._clashes(ours))


def relate(a: Word, b: Word) -> Link | None:
    """The likeliest relation of ``a`` to ``b``. The answer for ``b`` and ``a`` is its converse."""
    if b.node in a.overrides:
        clash = a.overrides[b.node]
        return None if clash is None else _clash_link(a, b, clash, (_CERTAIN, _CERTAIN), 0)
    forward, reverse = _inclusion(a, b), _inclusion(b, a)
    if forward and reverse and forward[0] == reverse[0]:  # as likely one way as the other
        link = min(forward[1], reverse[1], key=lambda link: (link.cost, link.kind))
        return link._replace(relation="equivalent") if link.relation == "equivalent" or link.kind == "user" else None
    if forward and (not reverse or forward[0] > reverse[0]):
        return forward[1]
    if reverse:
        return reverse[1].converse()
    return _exclusion(a, b) if a.node < b.node else _exclusion(b, a)


def _inclusion(narrow: Word, wide: Word) -> tuple[tuple[bool, int, int, int], Link] | None:
    """The link by which ``wide`` includes ``narrow``, after its rank among rival links.

    The weights of all the narrow word's senses that fit are added: "bank" is a place in several senses.
    """
    if narrow.covering.isdisjoint(wide.nodes):
        return None
    paths, total = [], 0
    for _, weight, above in narrow.readings:
        fits = False
        for node, wide_weight, _ in wide.readings:
            if node in above:
                distance, step = above[node]
                if distance <= narrow.reach or step in _USERS:
                    paths.append((step < _TYPICAL, weight * wide_weight, -distance, weight, wide_weight, step))
                    fits = fits or step < _TYPICAL
        if fits:
            total += weight
    for sure, product, nearness, weight, wide_weight, step in sorted(paths, reverse=True) if paths else ():
        equivalent = not nearness and weight >= _EITHER_WAY <= wide_weight
        if sure and not equivalent:
            weight = total
        if weight >= (POSSIBLE if nearness else _EITHER_WAY) and weight * wide_weight >= _LEAST_PRODUCT:
            kind, assumption = _STEPS[step]
            cost, doubt = _price(narrow, wide, (weight, wide_weight), -nearness)
            if assumption:
                cost, doubt = round(cost + 1, 2), assumption.format(narrow.term, wide.term)
            link = Link("equivalent" if equivalent else "forward", kind, cost, doubt)
            return (sure, product, nearness, 0 if equivalent else weight), link
    return None


def _exclusion(a: Word, b: Word) -> Link | None:
    """The link by which two words exclude each other, unless either may also fall on the other's side."""
    best = None
    for ours, theirs, clash in a.clashes() if b.sides else ():
        if theirs not in b.likely:
            continue
        (weight, distance), (other_weight, other_distance) = a.likely[ours], b.likely[theirs]
        path = (-min(weight, other_weight, USUAL), distance + other_distance, clash, (weight, other_weight))
        if (best is None or path < best) and theirs not in a.covering and ours not in b.covering:
            best = path
    return None if best is None else _clash_link(a, b, best[2], best[3], best[1])


def _clash_link(a: Word, b: Word, clash: int, weights: tuple[int, int], distance: int) -> Link:
    relation, kind, assumption = _CLASHES[clash]
    cost, doubt = _price(a, b, weights, distance)
    if assumption and not doubt:
        cost, doubt = round(cost + 1, 2), assumption
    return Link("alternation" if distance else relation, kind, cost, doubt)


def _price(a: Word, b: Word, weights: tuple[int, int], distance: int) -> tuple[float, str | None]:
    """A link's cost, about 0.1 for one step between usual senses and 1 or more through a rare one, and its doubt."""
    first, second = weights
    cost = 8 + 2 * distance + ((_CERTAIN - first if first < _CERTAIN else 0) + max(_CERTAIN - second, 0)) // 4
    if first >= USUAL and second >= USUAL:
        return cost / 100, None
    rare = [word.term for word, weight in ((a, first), (b, second)) if weight < USUAL]
    return (cost + 80 * len(rare)) / 100, rare_sense(*rare)
