"""Finds the main clauses that a sentence strings together, and joins their separate parses as conjuncts."""

from collections.abc import Sequence
from itertools import pairwise

from naturalli.syntax.draft import Draft, word_set
from naturalli.syntax.faults import FINITE, SUBJECTS
from naturalli.syntax.tree import ROOT

_SEPARATORS = frozenset([",", ";", "and", "but", "or"])
_OPENERS = frozenset(["DT", "PDT", "NN", "NNS", "NNP", "NNPS", "PRP", "PRP$", "CD", "JJ", "JJS", "EX", "RB"])
_SUBORDINATORS = word_set(
    "if unless when whenever because although though while whereas since until before after once as than that "
    "whether either neither whoever whatever provided assuming suppose supposing"
)
_REPORTS = word_set(
    "say says said think thinks thought believe believes believed claim claims claimed suppose supposed guess hope "
    "hopes hoped wish wishes wished doubt doubts doubted deny denies denied fear fears feared seem seems seemed tell "
    "tells told write writes wrote argue argues argued insist insists insisted suggest suggests suggested imagine "
    "imagines imagined dream dreams dreamed dreamt bet assume assumes assumed report reports reported"
)


def find_clauses(draft: Draft) -> list[range]:
    """The likely main clauses, without what separates them, or nothing if there are not several.

    A clause that could take the next one into its scope ("Tom thinks A, B and C") is never closed, except by ";".
    """
    words, tags = draft.words, draft.tags
    if _SEPARATORS.isdisjoint(words) or sum(tag in FINITE for tag in tags) < 2 or words[-1] == "?":
        return []
    if not {"(", '"', "'", ":"}.isdisjoint(words):
        return []
    cuts = [index for index, word in enumerate(words) if word in _SEPARATORS]
    clauses, start = [], 0
    for cut, following in pairwise([*cuts, len(words)]):
        end = cut
        while end > start and words[end - 1] in _SEPARATORS:
            end -= 1
        left, right = range(start, end), range(cut + 1, following)
        if not right or not any(tags[i] in FINITE for i in left):
            continue
        if ";" not in words[end : cut + 1]:
            if any(_embeds(draft, i, cut) for i in left) or words[right[0]] in _SUBORDINATORS - {"if"}:
                continue
            if words[right[0]] == "if":
                if words[cut] == "," or not ("then" in words[cut:] or following < len(words)):
                    continue
            elif not _opens_clause(draft, right):
                continue
        clauses.append(left)
        start = cut + 1
    return [*clauses, range(start, len(words))] if clauses else []


def _embeds(draft: Draft, index: int, cut: int) -> bool:
    word, tag = draft.words[index], draft.tags[index]
    if word in ("as", "than"):
        return not FINITE.isdisjoint(draft.tags[index:cut])
    if word in _SUBORDINATORS or tag[0] == "W":
        return True
    return tag[0] == "V" and (word in _REPORTS or any(index < c < cut for c in draft.children(index, "ccomp")))


def _opens_clause(draft: Draft, piece: range) -> bool:
    verb = next((i for i in piece if draft.tags[i] in FINITE), None)
    if verb is None or draft.tags[piece[0]] not in _OPENERS or draft.words[verb] in _REPORTS:
        return False
    before = [draft.tags[i] for i in range(piece[0], verb)]
    if before[:2] in (["DT", "JJR"], ["DT", "RBR"]) or any(_embeds(draft, i, verb + 1) for i in range(piece[0], verb)):
        return False
    return any(tag != "RB" for tag in before)


def is_clause(draft: Draft) -> bool:
    root = draft.heads.index(ROOT)
    return draft.tags[root][0] in "VM" and any(draft.labels[child] in SUBJECTS for child in draft.children(root))


def join(words: list[str], clauses: Sequence[range], parses: Sequence[Draft]) -> Draft:
    """One parse from those of the clauses. Each but the last ends in a stop that the sentence does not have."""
    first = parses[0].heads.index(ROOT)
    whole = Draft(
        words,
        ["CC" if word.isalpha() else "," if word == "," else ":" for word in words],
        [first] * len(words),
        ["cc" if word.isalpha() else "punct" for word in words],
    )
    for clause, parse in zip(clauses, parses, strict=True):
        if len(parse.words) > len(clause):
            parse.remove_last()
        for index, tag, head, label in zip(clause, parse.tags, parse.heads, parse.labels, strict=True):
            whole.tags[index] = tag
            whole.attach(index, *((first, "conj") if head == ROOT else (clause.start + head, label)))
    whole.attach(first, ROOT, "ROOT")
    if whole.labels[-1] == "punct":
        whole.heads[-1] = first
    return whole
