"""List the words that may be related to a word, without being told which to try."""

from collections.abc import Iterator
from itertools import chain, islice

from naturalli.lexicon import places
from naturalli.lexicon.graph import DOWN, MEMBER, Graph
from naturalli.lexicon.links import POSSIBLE, RECOGNISED, Clash
from naturalli.lexicon.relate import Word

USER_RANK = 255  # the note of a DOWN edge that a user's file added; only these are followed further down
_RARE = 100  # added to the distance of a rare sense's synonyms
_OFF_PATH = 3  # the distance that stands for a hyponym, a place or a rival


def neighbours(graph: Graph, word: Word, limit: int) -> list[tuple[str, int]]:
    """Up to ``limit`` terms, each with a rough distance. They are only likely to be related: ``relate`` decides."""
    found = {word.node: 0} | dict.fromkeys(places.wholes(graph, word.node), _OFF_PATH)

    def gather(candidates: Iterator[tuple[int, int]]) -> None:
        new = ((node, distance) for node, distance in candidates if node not in found)
        found.update(islice(new, max(0, limit + 1 - len(found))))

    gather(_level_and_above(graph, word))
    others = chain(_below(graph, word), places.parts(graph, word.node, limit), _rivals(graph, word))
    gather((node, _OFF_PATH) for node in others)
    return [(graph.name(node)[1:], distance) for node, distance in islice(found.items(), 1, limit + 1)]


def _names(graph: Graph, node: int) -> list[int]:
    """The words for a node, the most natural first."""
    if graph.is_word(node):
        return [node]
    return [word for word, weight in reversed(graph.edges(node, MEMBER)) if weight >= RECOGNISED]


def _level_and_above(graph: Graph, word: Word) -> Iterator[tuple[int, int]]:
    """Synonyms, antonyms and ancestors, the nearest first."""
    nodes = [
        (distance + (weight < POSSIBLE) * _RARE, node)
        for _, weight, above in word.readings
        for node, (distance, _) in above.items()
        if (weight >= POSSIBLE and distance <= word.reach) or distance == 0
    ]
    nodes += [(1 + word.likely[ours][1], node) for ours, node, clash in word.clashes() if clash != Clash.PARTITION]
    for distance, node in sorted(nodes):
        yield from ((name, min(distance, 2 * _OFF_PATH)) for name in _names(graph, node))


def _below(graph: Graph, word: Word) -> Iterator[int]:
    """The user's words below this one, then the commonest."""
    level = [node for _, _, above in reversed(word.readings) for node, (far, _) in above.items() if far == 0]
    queue = list(dict.fromkeys(level))
    seen, common = set(queue), []
    for at, node in enumerate(queue):
        for target, rank in graph.edges(node, DOWN):
            if rank == USER_RANK and target not in seen:
                seen.add(target)
                queue.append(target)
                yield target
            elif at < len(level):
                common.append((rank, target))
    yield from (target for _, target in sorted(common))


def _rivals(graph: Graph, word: Word) -> Iterator[int]:
    """The other members of the partitions that the word falls in, the nearest partition first."""
    for _, node, _ in sorted(word.clashes(), key=lambda clash: word.likely[clash[0]][1]):
        yield from _names(graph, node)[:1]
