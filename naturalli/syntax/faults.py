"""Finds what is ungrammatical in a parse, so that parses of one sentence can be compared."""

from naturalli.syntax.draft import Draft, word_set
from naturalli.syntax.lemmas import BE, Morphology
from naturalli.syntax.tree import ROOT

VERBS = frozenset(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "MD"])
FINITE = frozenset(["VBD", "VBP", "VBZ", "MD"])
NOUNS = frozenset(["NN", "NNS", "NNP", "NNPS"])
SUBJECTS = frozenset(["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"])
RELATIVES = frozenset(["who", "whom", "which", "that"])
ARGUMENTS = frozenset(["nsubj", "nsubjpass", "dobj", "pobj", "attr", "dative"])
_NEED_A_VERB = frozenset(["nsubj", "nsubjpass", "aux", "auxpass", "dobj", "mark", "expl"])
_SINGULAR = frozenset(["a", "an", "every", "each", "another"])
_ARTICLES = frozenset(["a", "an", "the", "every", "no"])
_QUANTIFIERS = frozenset(["some", "all", "most", "each", "any", "many", "few", "several", "both"])
_SUBORDINATORS = frozenset(["because", "if", "although", "while", "unless", "when"])
_AUXILIARIES = BE | word_set("have has had having 've 'd do does did ai get gets got gotten getting become becomes")
_PLURAL_VERBS = frozenset(["are", "were"])

Fault = tuple[float, int]
"""How bad the fault is, and the word where it shows."""


def find_faults(draft: Draft, morphology: Morphology) -> list[Fault]:
    words, tags, heads, labels = draft.words, draft.tags, draft.heads, draft.labels
    below: list[list[int]] = [[] for _ in words]
    for index, head in enumerate(heads):
        if head != ROOT:
            below[head].append(index)
    faults: list[Fault] = []
    for index, (tag, head, label) in enumerate(zip(tags, heads, labels, strict=True)):
        if label == "punct":
            if words[index].isalpha():
                faults.append((8, index))
            continue
        if tag in VERBS:
            if label in ("aux", "auxpass"):
                if tag != "MD" and words[index] not in _AUXILIARIES:
                    faults.append((6, index))
            elif weight := _verb_fault(draft, index, below):
                faults.append((weight, index))
        elif head == ROOT:
            faults.append((14, index))
        elif weight := _word_fault(draft, index, below[index]):
            faults.append((weight, index))
        if weight := morphology.strangeness(words[index], tag):
            faults.append((weight, index))
        if label == "dep":
            faults.append((5, index))
        elif label in _NEED_A_VERB and tags[head] not in VERBS and not (label == "nsubj" and labels[head] == "ccomp"):
            faults.append((6, head))
    return faults


def _verb_fault(draft: Draft, index: int, below: list[list[int]]) -> float:
    words, tags, labels = draft.words, draft.tags, draft.labels
    label, head, children = labels[index], draft.heads[index], below[index]
    subjects = [child for child in children if labels[child] in SUBJECTS]
    carrier = next((c for c in children if labels[c] in ("aux", "auxpass") and c < index), index)
    tag = tags[carrier]
    weight = 0.0
    if label in ARGUMENTS or label in ("compound", "amod", "nmod", "appos", "npadvmod", "advmod", "intj"):
        return 0 if tag in ("VBG", "VBN") and not subjects else 7
    if label == "ROOT":
        if tag not in FINITE and (subjects or tag != "VB"):
            weight += 2 if tag == "VB" or (tag == "VBN" and words[carrier].endswith("ed")) else 10
        if not subjects:
            order = tag == "VB" or words[carrier] == "do"
            weight += 10 if not order else 5 if index == 0 or tags[index - 1] in NOUNS else 0
    elif label in ("relcl", "ccomp", "advcl") and tag in FINITE and not subjects:
        weight += 5
    elif label == "conj" and tag in FINITE and not subjects and tags[head] in ("VBN", "VBG") and labels[head] == "acl":
        weight += 5
    elif label == "conj" and (
        tags[head] in NOUNS or not any(w in ("and", "or", "but", ",", "nor", ";") for w in words)
    ):
        weight += 5
    if label in ("ccomp", "csubj") and index < head and tag in FINITE:
        opened = any(labels[c] == "mark" or tags[c][0] == "W" for c in children)
        if not opened and not any(tags[i] in (",", ":", "''") for i in range(index, head)):
            weight += 8
    if label == "relcl" and tag in FINITE and not _has_gap(draft, index, below):
        weight += 6
    if label == "relcl" and tags[head] in FINITE and "," not in words[head:index]:
        weight += 5
    if label == "relcl" and tag == "VB" and subjects:
        weight += 4
    if label == "prep" and tag in FINITE | {"VB"} or label in ("oprd", "acomp", "pcomp") and tag == "VB":
        weight += 4
    if label == "acl" and tag in FINITE and not any(labels[c] == "mark" for c in children):
        weight += 4
    if len(subjects) > 1 and labels[subjects[0]] != "expl":
        weight += 6
    if subjects and labels[subjects[-1]] in ("nsubj", "nsubjpass"):
        subject = subjects[-1]
        if words[subject] in RELATIVES and subject > 0 and tags[subject][0] == "W":
            if label in ("ROOT", "ccomp", "advcl") and tags[subject - 1] in NOUNS:
                weight += 6
            subject = head if label == "relcl" else subject
        elif subject == index - 1 and words[index] not in _AUXILIARIES and words[subject] not in ("one", "1"):
            if words[subject] in _QUANTIFIERS or tags[subject] == "CD":
                weight += 6 if tag == "VBZ" and words[subject] != "each" else 2
        if _disagree(draft, subject, carrier, below[subject]):
            weight += 4
    if any(labels[child] == "det" for child in children) and tag != "VBG":
        weight += 6
    if sum(labels[child] == "dobj" for child in children) > 1:
        weight += 4
    return weight


def _has_gap(draft: Draft, verb: int, below: list[list[int]]) -> bool:
    """Whether a relative clause has a relative word, or lacks an object that its noun could be."""
    noun = draft.heads[verb]
    if any(draft.tags[i][0] == "W" or draft.words[i] == "that" for i in range(noun, verb)):
        return True
    if draft.words[noun] in ("time", "way", "day", "reason", "place", "moment", "year"):
        return True
    return all(draft.labels[child] not in ("dobj", "attr", "acomp") for child in below[verb])


def _disagree(draft: Draft, subject: int, verb: int, modifiers: list[int]) -> bool:
    noun, tag = draft.tags[subject], draft.tags[verb]
    if any(draft.labels[child] in ("conj", "prep", "appos") for child in modifiers):
        return False
    if noun == "NNS":
        return tag == "VBZ" or draft.words[verb] == "was"
    return noun == "NN" and (tag == "VBP" or draft.words[verb] in _PLURAL_VERBS)


def _word_fault(draft: Draft, index: int, children: list[int]) -> float:
    words, tags, labels = draft.words, draft.tags, draft.labels
    word, tag, label, head = words[index], tags[index], labels[index], draft.heads[index]
    if label in ("relcl", "xcomp", "aux", "auxpass", "csubj") and tag != "TO":
        return 6
    if word in _ARTICLES and label not in ("det", "quantmod", "nummod", "neg", "advmod") and index + 1 < len(words):
        return 6 if words[index + 1].isalpha() else 0
    if word in RELATIVES and tag[0] == "W" and tags[head] in NOUNS and head < index:
        return 6
    if label in ("pobj", "dobj") and word in ("i", "he", "she", "we", "they") and tag == "PRP":
        return 6
    if label == "prep" and word in _SUBORDINATORS and "of" not in words[index + 1 : index + 2]:
        return 6
    if word == "that" and label in ("advmod", "prep") and tags[index - 1] in NOUNS:
        return 6
    if tag == "WRB" and tags[head] in NOUNS:
        return 5
    if tag in NOUNS:
        determiners = [child for child in children if labels[child] == "det"]
        if len(determiners) > 1:
            return 5
        if tag == "NNS" and determiners and words[determiners[0]] in _SINGULAR:
            counted = any(labels[child] == "nummod" or words[child] in ("few", "many") for child in children)
            return 0 if counted else 5
        if label == "npadvmod" and head > index + 1 and tags[index + 1] in NOUNS and tag == "NNS":
            return 4
        if label == "appos" and head < index and all(w.isalpha() for w in words[head:index]) and tag in ("NN", "NNS"):
            return 3
        if label in ("compound", "nmod") and tag == "NNS":
            return 3
        if any(labels[child] == "compound" and child > index for child in children):
            return 4
        if label in ("advcl", "ccomp", "acl", "prep", "advmod", "intj", "acomp"):
            return 3
    elif tag == "IN" and label == "prep" and words[index - 1] in RELATIVES and tags[index - 1][0] == "W":
        return 2
    elif label in ARGUMENTS and tag in ("JJ", "RB", "UH", "IN", "FW"):
        return 0 if word in ("many", "few", "several", "much", "such", "that", "little", "other", "here") else 3
    return 0
