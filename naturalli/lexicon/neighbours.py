"""List the words related to a word, without being told which to try."""

from collections.abc import Iterator

from naturalli.lexicon import places
from naturalli.lexicon.graph import DOWN, MEMBER, Graph
from naturalli.lexicon.links import POSSIBLE, RECOGNISED, Clash, Link
from naturalli.lexicon.relate import Word, Words, relate

USER_RANK = 255  # the note of a DOWN edge that a user's file added; only these are followed further down


def neighbours(words: Words, word: Word, limit: int) -> list[tuple[str, Link]]:
    """Up to ``limit`` terms, each with the link that ``relate`` or ``places.wholes`` gives it."""
    graph = words.graph
    found = [(graph.name(node)[1:], link) for node, link in places.wholes(graph, word.node).items()]
    seen = {word.node}

    def gather(candidates: Iterator[int], most: int) -> None:
        for node in candidates:
            if len(found) >= most:
                break
            if node not in seen:
                seen.add(node)
                other = words.word(node)
                if link := relate(word, other):
                    found.append((other.term, link))

    gather(_level_and_above(graph, word), limit + limit // 2)
    found.sort(key=lambda pair: (pair[1].cost, pair[0]))
    gather(_below(graph, word), limit)
    if len(found) < limit:
        for node in places.parts(graph, word.node, limit - len(found)):
            if link := places.wholes(graph, node).get(word.node):
                found.append((graph.name(node)[1:], link.converse()))
    gather(_rivals(graph, word), limit)
    return found[:limit]


def _names(graph: Graph, node: int) -> list[int]:
    """The words for a node, the most natural first."""
    if graph.is_word(node):
        return [node]
    return [word for word, weight in reversed(graph.edges(node, MEMBER)) if weight >= RECOGNISED]


def _level_and_above(graph: Graph, word: Word) -> Iterator[int]:
    """Synonyms, antonyms and ancestors, the nearest first."""
    nodes = [
        (distance + (weight < POSSIBLE) * 100, node)
        for _, weight, above in word.readings
        for node, (distance, _) in above.items()
        if weight >= POSSIBLE or distance == 0
    ]
    nodes += [(1 + word.likely[ours][1], node) for ours, node, clash in word.clashes() if clash != Clash.PARTITION]
    for _, node in sorted(nodes):
        yield from _names(graph, node)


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
