"""Finds what is ungrammatical in a parse, so that parses of one sentence can be compared.

Weights run from 2, for what careless writers also do, to 14, for a sentence with no verb. Labels are spaCy's.
"""

from collections.abc import Iterator

from naturalli.syntax.draft import Draft, word_set
from naturalli.syntax.lemmas import BE, Morphology
from naturalli.syntax.tree import ROOT

FINITE = word_set("VBD VBP VBZ MD")
VERBS = FINITE | word_set("VB VBG VBN")
NOUNS = word_set("NN NNS NNP NNPS")
SUBJECTS = word_set("nsubj nsubjpass csubj csubjpass expl")
ARGUMENTS = word_set("nsubj nsubjpass dobj pobj attr dative")
RELATIVES = word_set("who whom which that")
_NOT_FOR_VERBS = ARGUMENTS | word_set("compound amod nmod appos npadvmod advmod intj")
_NEED_A_VERB = word_set("nsubj nsubjpass aux auxpass dobj mark expl")
_AUXILIARIES = BE | word_set("have has had having 've 'd do does did ai get gets got gotten getting become becomes")
_SINGULAR = word_set("a an every each another")
_ARTICLES = word_set("a an the every no")
_QUANTIFIERS = word_set("some all most each any many few several both")
_PRONOUN_LIKE = word_set("many few several much such that little other here")
_SUBORDINATORS = word_set("because if although while unless when")
_LINKS = word_set("and or but nor , ;")
_CIRCUMSTANCES = word_set("time way day reason place moment year")

Fault = tuple[float, int]
"""How bad the fault is, and the word where it shows."""


def find_faults(draft: Draft, morphology: Morphology) -> list[Fault]:
    inspector = _Inspector(draft)
    words, tags, labels = draft.words, draft.tags, draft.labels
    faults: list[Fault] = []
    for index, (word, tag, head, label) in enumerate(zip(words, tags, draft.heads, labels, strict=True)):
        if label == "punct":
            weight = 8.0 * word.isalpha()
        elif tag in VERBS:
            weight = inspector.verb(index)
        elif head == ROOT:
            caption = any(labels[child] == "acl" and tags[child] == "VBG" for child in inspector.below[index])
            weight = 6 if caption else 14
        else:
            weight = inspector.noun(index) if tag in NOUNS else inspector.other(index)
        if weight := weight + morphology.strangeness(word, tag) + 5 * (label == "dep"):
            faults.append((weight, index))
        if label in _NEED_A_VERB and tags[head] not in VERBS and not (label == "nsubj" and labels[head] == "ccomp"):
            faults.append((6, head))
    return faults


class _Inspector:
    def __init__(self, draft: Draft) -> None:
        self.words, self.tags, self.heads, self.labels = draft.words, draft.tags, draft.heads, draft.labels
        self.below: list[list[int]] = [[] for _ in draft.words]
        for index, head in enumerate(draft.heads):
            if head != ROOT:
                self.below[head].append(index)

    def verb(self, index: int) -> float:
        label, labels = self.labels[index], self.labels
        if label in ("aux", "auxpass"):
            return 0 if self.tags[index] == "MD" or self.words[index] in _AUXILIARIES else 6
        children = self.below[index]
        subjects = [child for child in children if labels[child] in SUBJECTS]
        first = next((child for child in children if labels[child] in ("aux", "auxpass") and child < index), index)
        participle = self.tags[first] in ("VBG", "VBN")
        if label in _NOT_FOR_VERBS:
            return 0 if participle and not subjects else 7
        roles = [labels[child] for child in children]
        lacks_do = first == index and self.tags[index] in FINITE and self.words[index] not in _AUXILIARIES
        clause = self._main_clause if label == "ROOT" else self._other_clause
        return (
            sum(clause(index, first, bool(subjects)))
            + sum(self._subject(index, first, subjects))
            + 6 * (("det" in roles or "compound" in roles) and self.tags[first] != "VBG")
            + 4 * (roles.count("dobj") > 1)
            + 7 * (lacks_do and any(self.words[child] == "not" for child in children if child == index - 1))
        )

    def _main_clause(self, verb: int, first: int, has_subject: bool) -> Iterator[float]:
        """``first`` is the verb or its first auxiliary, which carries the tense."""
        word, tag = self.words[first], self.tags[first]
        if tag not in FINITE and (has_subject or tag != "VB"):
            mistagged = tag == "VB" or (tag == "VBN" and word.endswith("ed"))
            yield 2 if mistagged else 6 if tag == "VBG" and has_subject else 10
        opener = self.words[min(self.below[verb], default=verb)]
        if opener in _SUBORDINATORS and self.words[-1] != "?" or opener in ("whoever", "whatever"):
            yield 8  # a subordinate clause, and no other
        if not has_subject:
            if tag != "VB" and word != "do":
                yield 10
            elif verb == 0 or self.tags[verb - 1] in NOUNS:  # an order, but more likely a noun
                yield 5

    def _other_clause(self, verb: int, first: int, has_subject: bool) -> Iterator[float]:
        label, head, tag = self.labels[verb], self.heads[verb], self.tags[first]
        if label == "conj":
            after_participle = self.labels[head] == "acl" and self.tags[head] in ("VBN", "VBG")
            unlike = self.tags[head] in NOUNS or (after_participle and tag in FINITE and not has_subject)
            yield 4 * ({tag, self.tags[head]} == {"VBZ", "VBP"} and not has_subject)
            yield 5 * (unlike or _LINKS.isdisjoint(self.words))
        elif label == "relcl":
            yield 5 * (self.tags[head] in FINITE and "," not in self.words[head:verb])
            yield 6 * (tag in FINITE and not self._has_gap(verb)) + 4 * (tag == "VB" and has_subject)
        elif label in ("prep", "oprd", "acomp", "pcomp"):
            yield 4 * (tag == "VB" or (label == "prep" and tag in FINITE))
        if tag not in FINITE:
            return
        yield 5 * (label in ("relcl", "ccomp", "advcl") and not has_subject)
        if not any(self.labels[child] == "mark" or self.tags[child][0] == "W" for child in self.below[verb]):
            yield 4 * (label == "acl")
            if label in ("ccomp", "csubj") and verb < head:  # two main verbs, with nothing between them
                yield 8 * {",", ":", "''"}.isdisjoint(self.tags[verb:head])

    def _has_gap(self, verb: int) -> bool:
        """Whether a relative clause has a relative word, or lacks an object that its noun could be."""
        noun = self.heads[verb]
        return (
            any(self.tags[i][0] == "W" or self.words[i] == "that" for i in range(noun, verb))
            or self.words[noun] in _CIRCUMSTANCES
            or all(self.labels[child] not in ("dobj", "attr", "acomp") for child in self.below[verb])
        )

    def _subject(self, verb: int, first: int, subjects: list[int]) -> Iterator[float]:
        words, tags, labels = self.words, self.tags, self.labels
        if not subjects:
            return
        yield 6 * (len(subjects) > 1 and labels[subjects[0]] != "expl")
        subject = subjects[-1]
        word = words[subject]
        counts = (word in _QUANTIFIERS or tags[subject] == "CD") and word not in ("one", "1")
        if word in RELATIVES and subject > 0 and tags[subject][0] == "W":
            yield 6 * (labels[verb] in ("ROOT", "ccomp", "advcl") and tags[subject - 1] in NOUNS)
            subject = self.heads[verb] if labels[verb] == "relcl" else subject
        elif counts and subject == verb - 1 and words[verb] not in _AUXILIARIES:  # "many plants" taken for a clause
            yield 6 if tags[verb] == "VBZ" and word != "each" else 2
        if not any(labels[child] in ("conj", "prep", "appos") for child in self.below[subject]):
            singular = tags[first] == "VBZ" or words[first] == "was"
            plural = tags[first] == "VBP" or words[first] == "were"
            yield 4 * (tags[subject] == "NNS" and singular or tags[subject] == "NN" and plural)

    def noun(self, index: int) -> float:
        words, tags, labels = self.words, self.tags, self.labels
        label, head, children, plural = labels[index], self.heads[index], self.below[index], tags[index] == "NNS"
        if label in ("relcl", "xcomp", "aux", "auxpass", "csubj") or words[index] in _ARTICLES and index == 0:
            return 6
        determiners = [words[child] for child in children if labels[child] == "det"]
        if len(determiners) > 1:
            return 5
        if plural and not _SINGULAR.isdisjoint(determiners):  # "every dog barks" taken for a noun phrase
            return 0 if any(labels[c] == "nummod" or words[c] in ("few", "many") for c in children) else 5
        if label == "conj" and tags[head] in FINITE and words[head] not in _AUXILIARIES:
            return 5
        if label == "npadvmod" and plural and head > index + 1 and tags[index + 1] in NOUNS:
            return 4
        if children and children[-1] > index and labels[children[-1]] == "compound":
            return 4
        if label == "appos":
            return 3 * (head < index and tags[index] in ("NN", "NNS") and all(map(str.isalpha, words[head:index])))
        if label in ("compound", "nmod"):
            return 3 * plural
        return 3 * (label in ("advcl", "ccomp", "acl", "prep", "advmod", "intj", "acomp"))

    def other(self, index: int) -> float:
        words, tags = self.words, self.tags
        word, tag, label, head = words[index], tags[index], self.labels[index], self.heads[index]
        if label in ("relcl", "xcomp", "aux", "auxpass", "csubj"):
            return 6 * (tag != "TO")
        if word in _ARTICLES and label not in ("det", "quantmod", "nummod", "neg", "advmod"):
            return 6 * "".join(words[index + 1 : index + 2]).isalpha()
        if tag[0] == "W" and tags[head] in NOUNS and (tag == "WRB" or word in RELATIVES and head < index):
            return 6  # a clause with no verb
        if word == "that" and label in ("advmod", "prep") and tags[index - 1] in NOUNS:
            return 6
        if label == "prep":
            if word in _SUBORDINATORS and "of" not in words[index + 1 : index + 2]:
                return 6
            return 2 * (words[index - 1] in RELATIVES and tags[index - 1][0] == "W")
        if label in ("pobj", "dobj") and word in ("i", "he", "she", "we", "they"):
            return 6 * (tag == "PRP")
        return 3 * (label in ARGUMENTS and tag in ("JJ", "RB", "UH", "IN", "FW") and word not in _PRONOUN_LIKE)
