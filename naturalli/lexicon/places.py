"""Which places lie within which."""

from naturalli.lexicon.graph import PART, UNLINKED, WHOLE, Graph
from naturalli.lexicon.links import Link, Place


def wholes(graph: Graph, name: int) -> dict[int, Link]:
    """The names of all the places that hold the one called ``name``, each with its link."""
    paths = {name: (0, False)}
    outside: set[int] = set()  # Hawaii is in the United States, and yet not in North America
    queue = [name]
    for node in queue:
        distance, doubtful = paths[node]
        if not graph.is_word(node):
            outside.update(other for other, _ in graph.edges(node, UNLINKED))
        for target, note in graph.edges(node, WHOLE):
            if target not in paths and target not in outside:
                guessed = note == Place.SECOND_NAME or (note == Place.SHARED_NAME and node == name)
                paths[target] = (distance + (note == Place.INSIDE), doubtful or guessed)
                if note != Place.SECOND_NAME:
                    queue.append(target)
    return {
        node: Link("forward", "part-of", (8 + 2 * distance + 100 * doubtful) / 100, _doubt(graph, name, node, doubtful))
        for node, (distance, doubtful) in paths.items()
        if distance and graph.is_word(node)
    }


def _doubt(graph: Graph, part: int, whole: int, doubtful: bool) -> str | None:
    return f'the "{graph.name(part)[1:]}" that is in "{graph.name(whole)[1:]}" is meant' if doubtful else None


def parts(graph: Graph, name: int, limit: int) -> list[int]:
    """The names of up to ``limit`` places that may lie within the one called ``name``, the largest first."""
    seen, queue, found = {name}, [(name, False)], []
    for node, inside in queue:
        if inside and graph.is_word(node):
            found.append(node)
            if len(found) >= limit:
                break
        for target, note in graph.edges(node, PART):
            if target not in seen:
                seen.add(target)
                queue.append((target, inside or note >= Place.INSIDE))
    return found
