"""Add a user's links to the word graph, so that they chain with each other and with what it holds."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from naturalli.errors import InputError
from naturalli.lexicon.graph import CLASH, DOWN, PART, PLURAL, SENSE, SINGULAR, UNLINKED, UP, WHOLE, Graph
from naturalli.lexicon.links import PARTS_OF_SPEECH, USUAL, Clash, Place, Step
from naturalli.lexicon.neighbours import USER_RANK
from naturalli.lexicon.relate import Words
from naturalli.lexicon.user_file import UserLink, read_links

# For each relation: the type and note of the edge from the first term to the second, and of the edge back.
_EDGES: dict[str, tuple[tuple[int, int], tuple[int, int]]] = {
    "forward": ((UP, Step.USER), (DOWN, USER_RANK)),
    "equivalent": ((UP, Step.USER_SYNONYM), (UP, Step.USER_SYNONYM)),
    "alternation": ((CLASH, Clash.USER), (CLASH, Clash.USER)),
    "negation": ((CLASH, Clash.USER_COMPLEMENT), (CLASH, Clash.USER_COMPLEMENT)),
    "independent": ((UNLINKED, 0), (UNLINKED, 0)),
    "part-of": ((WHOLE, Place.INSIDE), (PART, Place.INSIDE)),
    "stronger-than": ((UP, Step.STRONGER), (DOWN, USER_RANK - 1)),
    "happens-before": ((UP, Step.BEFORE), (DOWN, USER_RANK - 1)),
}
_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("men", "man"))
_SIDES = {"forward": 1, "equivalent": 1, "alternation": 2, "negation": 2, "independent": 3}  # no pair may have two

Statement = tuple[str, str, str, str]  # pos, term, relation, term


def add_user_files(graph: Graph, paths: Sequence[Path]) -> list[Statement]:
    """Add the files' links to the graph. The result lists them in a normal form, whatever their order and spelling."""
    statements: set[Statement] = set()
    said: dict[tuple[str, ...], tuple[Path, UserLink]] = {}
    for path in paths:
        for link in read_links(path):
            for statement in _statements(graph, link):
                pos, left, relation, right = statement
                if relation in _SIDES:
                    _refuse_conflict(said.setdefault((pos, *sorted((left, right))), (path, link)), path, link)
                statements.add(statement)
    ordered = sorted(statements)
    _add(graph, ordered)
    return ordered


def _refuse_conflict(earlier: tuple[Path, UserLink], path: Path, link: UserLink) -> None:
    other_path, other = earlier
    if _SIDES.get(other.relation, 1) != _SIDES.get(link.relation, 1):
        where = f"{other_path.name}:{other.line}"
        cause = f'"{link.left}" to "{link.right}" is {link.relation} here, but {other.relation} at {where}'
        raise InputError(cause, "Remove one of the two lines.", file=path, place=link.line)


def _statements(graph: Graph, link: UserLink) -> Iterator[Statement]:
    """The link between lemmas, for each part of speech that it may be meant in."""
    for pos in _parts_of_speech(graph, link):
        left, right = (_lemmas(graph, term, pos) for term in (link.left, link.right))
        yield from ((pos, forms[0], "equivalent", form) for forms in (left, right) for form in forms[1:])
        if link.relation == "reverse":
            left, right = right, left
        if left[0] != right[0]:
            yield pos, left[0], link.relation.replace("reverse", "forward"), right[0]


def _parts_of_speech(graph: Graph, link: UserLink) -> list[str]:
    """The one given; or else those that the known terms share, and nouns when neither is known."""
    if link.pos or link.relation not in (*_SIDES, "reverse"):
        return [link.pos or ("n" if link.relation == "part-of" else "v")]
    left, right = (
        [pos for pos in PARTS_OF_SPEECH if graph.find(_lemmas(graph, term, pos)[0], pos) is not None]
        for term in (link.left, link.right)
    )
    return [pos for pos in left if pos in right] or right or left or ["n"]


def _lemmas(graph: Graph, term: str, pos: str) -> list[str]:
    """The lemma of a term that may be a plural or end in a verb's -s, then the term as typed if that may be one too."""
    if pos not in "nv":
        return [term]
    stems = [term.removesuffix(ending) + end for ending, end in _ENDINGS if term.endswith(ending) and len(term) > 3]
    start, space, last = term.rpartition(" ")
    if pos == "n" and (plural := graph.find(last, PLURAL)) is not None:
        stems[:0] = [start + space + graph.name(noun)[1:] for noun, _ in graph.edges(plural, SINGULAR)]
    known = [form for form in stems if graph.find(form, pos) is not None and not term.endswith("ss")]
    if graph.find(term, pos) is not None:
        return [known[0] if known and _is_plain_plural(graph, term, known[0], pos) else term]
    if known or not stems or term.endswith(("ss", "us", "is")):
        return known[:1] or [term]
    return [term.removesuffix("es") if term.endswith(("ches", "shes", "xes", "sses")) else stems[0], term]


def _is_plain_plural(graph: Graph, plural: str, singular: str, pos: str) -> bool:
    """Whether a plural that has its own entry ("men", "bacteria") is still just the plural, unlike "glasses"."""
    last = plural.rpartition(" ")[2]
    return pos == "n" and singular != plural and (not last.endswith("s") or graph.find(last, PLURAL) is not None)


def _add(graph: Graph, statements: list[Statement]) -> None:
    built_in = Words(graph)
    links = [
        (graph.add_word(left, pos), relation, graph.add_word(right, pos)) for pos, left, relation, right in statements
    ]
    chained = sorted({end for left, relation, right in links if relation in _SIDES for end in (left, right)})
    # Work out what lies above each word before any edge is added, so that a long chain costs no more than its length.
    above = [
        (upper, word)
        for word in chained
        for _, weight, uppers in built_in.word(word).readings
        for upper in uppers
        if weight >= USUAL and upper != word
    ]
    for upper, word in dict.fromkeys(above):
        graph.add_edge(upper, DOWN, word, USER_RANK)
    for word in chained:
        for sense, weight in graph.edges(word, SENSE):
            if weight >= USUAL:
                graph.add_edge(sense, UP, word, Step.WORD)
    for left, relation, right in links:
        (kind, note), (back_kind, back_note) = _EDGES[relation]
        graph.add_edge(left, kind, right, note)
        graph.add_edge(right, back_kind, left, back_note)
        if relation == "equivalent":  # another name for a place, or for a class, has the same parts and members
            for one, other in ((left, right), (right, left)):
                for kind, note in ((WHOLE, Place.NAME), (PART, Place.NAME), (DOWN, USER_RANK)):
                    graph.add_edge(one, kind, other, note)
