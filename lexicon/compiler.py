"""Join WordNet and our lists into the bytes of the word graph."""

from collections import defaultdict

import networkx

from lexicon import edges, places, senses
from lexicon.wordnet import Word, WordNet
from naturalli.errors import InputError
from naturalli.lexicon.graph import DOWN, UP, Edge, Graph, pack
from naturalli.lexicon.links import USUAL, Step
from naturalli.lexicon.relate import Words

COMMON_HYPONYMS = 32  # kept for each node, for Lexicon.neighbours


def compile_graph(wordnet: WordNet) -> bytes:
    """The graph's file. The same inputs give the same bytes."""
    listed = list(edges.supplement(wordnet))
    everyday = {end for left, _, right, _ in listed for end in (left, right)}
    weights = senses.weigh(wordnet, everyday)
    links = [
        *listed,
        *edges.bridges(listed, weights),
        *edges.senses(weights),
        *edges.hypernyms(wordnet, everyday),
        *edges.antonyms(wordnet),
        *edges.forms(wordnet, weights),
        *places.places(wordnet, weights),
    ]
    _refuse_cycles(listed)
    ends = {end for left, _, right, _ in links for end in (left, right) if isinstance(end, tuple)}
    words = sorted(ends | set(weights), key=lambda word: "".join(word).encode())
    number = {node: at for at, node in enumerate([*words, *wordnet.synsets])}
    names = ["".join(word) for word in words]
    numbered = [(number[left], kind, number[right], note) for left, kind, right, note in links]
    counts = {word: sum(map(wordnet.count, lemmas)) for word, lemmas in wordnet.lemmas.items()}
    frequency = {word: counts.get(word, 0) + 3 * (word in everyday) for word in words}
    numbered += _common_hyponyms(Graph(pack(names, len(number), numbered)), words, frequency)
    return pack(names, len(number), numbered)


def _refuse_cycles(listed: list[edges.Edge]) -> None:
    """Stop if our lists make a word narrower than itself."""
    graph = networkx.DiGraph((left, right) for left, kind, right, _ in listed if kind == UP)
    group = {node: at for at, nodes in enumerate(networkx.strongly_connected_components(graph)) for node in nodes}
    for left, kind, right, step in listed:
        if kind == UP and step != Step.SYNONYM and group[left] == group[right]:
            raise InputError(f"{left} is listed below {right}, and also above it", "Mend lexicon/words.")


def _common_hyponyms(graph: Graph, words: list[Word], frequency: dict[Word, int]) -> list[Edge]:
    """From each node to the commonest words below it; among equals, the nearest and shortest."""
    walker = Words(graph)
    below: dict[int, dict[int, tuple[int, int, int]]] = defaultdict(dict)
    for node, word in enumerate(words):
        for _, weight, above in walker.word(node).readings:
            for upper, (distance, _) in above.items() if weight >= USUAL else ():
                if distance and (frequency[word] or distance == 1):
                    below[upper][node] = (-frequency[word] * min(weight, 100), distance, len(word[1]))
    return [
        (upper, DOWN, node, rank)
        for upper, ranks in below.items()
        for rank, node in enumerate(sorted(ranks, key=ranks.__getitem__)[:COMMON_HYPONYMS])
    ]
