"""Decide how two words are related, by walking up the graph from each and weighing the senses that meet."""

from functools import cached_property, lru_cache

from naturalli.lexicon.graph import CLASH, SENSE, UNLINKED, UP, Graph
from naturalli.lexicon.links import POSSIBLE, RECOGNISED, USUAL, Clash, Link, Step, rare_sense

CACHED_WORDS = 1 << 15
_CERTAIN = 100
_LISTED = 101  # the weight of a word's own links, which beat those of its senses
_EITHER_WAY = 30  # the weight that a shared sense needs in both words to make them equivalent
_LEAST_PRODUCT = 700  # of the two weights of a link: one rare sense may pass, two may not
_LEAST_CLASH = 40  # the weight that a sense needs to exclude another word

_WORD, _TYPICAL, _MINED = int(Step.WORD), int(Step.TYPICAL), int(Step.STRONGER)
_LEVEL = frozenset(map(int, (Step.WORD, Step.SYNONYM, Step.USER_SYNONYM)))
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
    Clash.ONE_EVENT: ("alternation", "antonym", "both verbs describe one event"),
    Clash.USER: ("alternation", "user", None),
    Clash.USER_COMPLEMENT: ("negation", "user", None),
}

Above = dict[int, tuple[int, int]]  # each node that includes a given one: its distance, and the path's highest Step


def walk_up(graph: Graph, start: int) -> Above:
    """Every node that includes ``start``, itself among them, by the most trusted path and then the shortest.

    A path that a link brings to a word goes on through that word's usual senses. One that came to the word from one
    of its senses does not, since two senses of a word are not thereby related.
    """
    above = {start: (0, _WORD)}
    queue = [(start, 0, _WORD, False)]
    for node, distance, highest, linked in queue:
        edges = graph.edges(node, UP)
        if linked and graph.is_word(node):
            edges = edges + [(sense, _WORD) for sense, weight in graph.edges(node, SENSE) if weight >= USUAL]
        for target, step in edges:
            if step >= _MINED and node != start:
                continue
            path = (distance + (step not in _LEVEL), step if step > highest else highest)
            known = above.get(target)
            if known is None or (path[1] >= _TYPICAL, path[0]) < (known[1] >= _TYPICAL, known[0]):
                above[target] = path
                if step < _MINED:
                    queue.append((target, *path, step != _WORD))
    return above


class Word:
    """A word with its readings: each a node, its weight, and all that lies above it."""

    def __init__(self, graph: Graph, node: int, readings: list[tuple[int, int, Above]]) -> None:
        self._graph, self.node, self.readings = graph, node, readings
        self.term = graph.name(node)[1:]
        self.overrides: dict[int, int | None] = dict(graph.edges(node, CLASH))
        self.overrides.update((other, None) for other, _ in graph.edges(node, UNLINKED))

    @cached_property
    def likely(self) -> dict[int, tuple[int, int]]:
        """The nodes surely above a likely reading, each with the reading's weight and the distance."""
        nodes = {}
        for _, weight, above in self.readings:  # the heaviest comes last, and wins
            if weight >= _LEAST_CLASH:
                nodes.update({node: (weight, far) for node, (far, step) in above.items() if step < _TYPICAL})
        return nodes

    @cached_property
    def excluded(self) -> dict[int, tuple[int, int]]:
        """The nodes that clash with a likely one, each with that node and the Clash."""
        edges = self._graph.edges
        return {other: (node, clash) for node in reversed(self.likely) for other, clash in edges(node, CLASH)}

    def may_be(self, node: int) -> bool:
        """Whether any reading that a reader might choose falls under a node."""
        return any(weight >= POSSIBLE and node in above for _, weight, above in self.readings)


class Words:
    """The words of a graph, each worked out once."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.above = lru_cache(CACHED_WORDS)(lambda node: walk_up(graph, node))
        self.word = lru_cache(CACHED_WORDS)(self._word)

    def _word(self, node: int) -> Word:
        graph = self._graph
        readings = [(sense, weight, self.above(sense)) for sense, weight in graph.edges(node, SENSE)]
        readings.append((node, _LISTED, walk_up(graph, node)))
        return Word(graph, node, readings)


def relate(a: Word, b: Word) -> Link | None:
    """The likeliest relation of ``a`` to ``b``. The answer for ``b`` and ``a`` is its converse."""
    if b.node in a.overrides:
        clash = a.overrides[b.node]
        return None if clash is None else _clash_link(a, b, clash, (_CERTAIN, _CERTAIN), 0)
    forward, reverse = _inclusion(a, b), _inclusion(b, a)
    if forward and reverse:
        if forward[0] == reverse[0] and forward[-1] != reverse[-1]:  # no evidence for either direction
            return None
        return forward[-1] if forward[0] >= reverse[0] else reverse[-1].converse()
    if forward or reverse:
        return forward[-1] if forward else reverse and reverse[-1].converse()
    return _exclusion(a, b) if a.node < b.node else _exclusion(b, a)


def _inclusion(narrow: Word, wide: Word) -> tuple[tuple[bool, int, int, int], Link] | None:
    """The link by which ``wide`` includes ``narrow``, after its rank among rival links.

    The weights of all the narrow word's senses that fit are added: "bank" is a place in several senses.
    """
    best = None
    total = 0
    for _, weight, above in narrow.readings:
        fits = False
        for node, wide_weight, _ in wide.readings:
            if node in above and wide_weight >= RECOGNISED:
                distance, step = above[node]
                path = (step < _TYPICAL, weight * wide_weight, -distance, weight, wide_weight, step)
                if best is None or path > best:
                    best = path
                fits = fits or step < _TYPICAL
        total += weight * fits
    if best is None:
        return None
    sure, product, distance, weight, wide_weight, step = best
    equivalent = distance == 0 and min(weight, wide_weight) >= _EITHER_WAY
    if sure and not equivalent:
        weight = total
    if weight < POSSIBLE or weight * wide_weight < _LEAST_PRODUCT or (distance == 0 and weight < _EITHER_WAY):
        return None
    kind, assumption = _STEPS[step]
    cost, doubt = _price(narrow, wide, (weight, wide_weight), -distance)
    if assumption:
        cost, doubt = round(cost + 1, 2), assumption.format(narrow.term, wide.term)
    link = Link("equivalent" if equivalent else "forward", kind, cost, doubt)
    return (sure, product, distance, weight if not equivalent else -round(100 * cost)), link


def _exclusion(a: Word, b: Word) -> Link | None:
    """The link by which two words exclude each other, unless either may also fall on the other's side."""
    best = None
    for theirs in a.excluded.keys() & b.likely.keys():
        ours, clash = a.excluded[theirs]
        (weight, distance), (other_weight, other_distance) = a.likely[ours], b.likely[theirs]
        path = (-min(weight, other_weight, USUAL), distance + other_distance, clash, (weight, other_weight))
        if (best is None or path < best) and not a.may_be(theirs) and not b.may_be(ours):
            best = path
    return best and _clash_link(a, b, best[2], best[3], best[1])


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
