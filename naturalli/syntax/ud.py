"""Converts a parse in spaCy's English (ClearNLP) labels to Universal Dependencies v2."""

from naturalli.syntax.draft import Draft, word_set
from naturalli.syntax.faults import FINITE
from naturalli.syntax.lemmas import BE, Morphology
from naturalli.syntax.tree import ROOT, Tree, Word

_LABELS = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nmod": "compound",
    "nmod:case": "nmod",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_UPOS = {
    tag: upos
    for upos, tags in {
        "ADJ": "JJ JJR JJS AFX",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "CCONJ": "CC",
        "DET": "DT PDT WDT",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS TO",
        "PRON": "PRP PRP$ WP WP$ EX",
        "PROPN": "NNP NNPS",
        "PUNCT": ". , : `` '' -LRB- -RRB- HYPH NFP",
        "SYM": "SYM $",
        "VERB": "VB VBD VBG VBN VBP VBZ",
    }.items()
    for tag in tags.split()
}
_INDEFINITES = {first + second for first in ("some", "any", "every", "no") for second in ("one", "body", "thing")}
_INDEFINITES.add("none")
_NOMINAL = frozenset(["NN", "NNS", "NNP", "NNPS", "PRP", "CD", "DT", "WP", "WDT", "$", "SYM", "ADD", "FW"])
_PLACES = word_set(
    "here there where next near close far underground underwater indoors outdoors upstairs downstairs "
    "away outside inside nearby everywhere nowhere somewhere home"
)
_BOUNDS, _FIXED = (
    frozenset(tuple(phrase.split()) for phrase in phrases.split(","))
    for phrases in (
        "at least, at most, more than, less than, fewer than, up to, as many as, as few as, as much as",
        "such as, because of, due to, instead of, rather than, according to, prior to, so that, as if, as though, "
        "as well as, in order",
    )
)
_STARTS = frozenset(phrase[0] for phrase in _BOUNDS | _FIXED)


def convert(text: str, forms: list[str], draft: Draft, morphology: Morphology) -> Tree:
    """The UD tree of a draft with one root. The draft is used up."""
    present = set(draft.labels)
    if "conj" in present:
        _coordinate(draft)
    if "ccomp" in present:
        _raise_objects(draft)
    if "pobj" in present or "pcomp" in present:
        _demote_prepositions(draft)
    if not BE.isdisjoint(draft.words):
        _demote_copulas(draft)
    if not _STARTS.isdisjoint(draft.words):
        fix_phrases(draft)
    words = []
    for index, (word, tag, head) in enumerate(zip(draft.words, draft.tags, draft.heads, strict=True)):
        label = _label(draft, index)
        lemma = morphology.lemma(word, tag)
        if word == "'s" and label == "aux" and draft.tags[head] != "VBG":
            lemma = "have"
        words.append(Word(forms[index], lemma, _upos(lemma, tag, label), tag, head, label))
    return Tree(text, tuple(words))


def _label(draft: Draft, index: int) -> str:
    label, head = draft.labels[index], draft.heads[index]
    if label == "aux" and draft.tags[index] == "TO":
        return "mark"
    if label == "relcl" and draft.tags[index - 1] == "TO":
        return "acl"
    if label == "npadvmod" and draft.tags[head] in _NOMINAL:
        return "nmod:unmarked"
    return _LABELS.get(label, label)


def _upos(lemma: str, tag: str, label: str) -> str:
    upos = _UPOS.get(tag, "X")
    if upos == "VERB" and label in ("aux", "aux:pass", "cop"):
        return "AUX"
    if upos == "ADP" and label == "mark":
        return "SCONJ"
    if upos == "DET" and label not in ("det", "det:predet", "cc:preconj", "advmod") or lemma in _INDEFINITES:
        return "PRON"
    return "PART" if lemma == "not" else upos


def _coordinate(draft: Draft) -> None:
    """Hang a chain of conjuncts on the first, and each conjunction or comma on the conjunct after it."""
    heads, labels = draft.heads, draft.labels
    conjuncts = [index for index, label in enumerate(labels) if label == "conj"]
    joined_by: dict[int, str] = {}
    for index in conjuncts:
        before = [child for child in draft.children(heads[index]) if child < index]
        while before and labels[before[-1]] in ("cc", "punct", "advmod", "neg") and before[-1] > heads[index]:
            child = before.pop()
            heads[child] = index
            if labels[child] == "cc":
                joined_by[index] = draft.words[child]
    for index in conjuncts:
        head = heads[index]
        own = joined_by.get(index)
        if labels[head] == "conj" and (own is None or joined_by.get(head, own) == own):
            heads[index] = heads[head]


def _raise_objects(draft: Draft) -> None:
    """In "wants Tom to go" or "keeps food fresh", the subject of the clause without a tense is the verb's object."""
    tags, labels = draft.tags, draft.labels
    for index, label in enumerate(labels):
        verb = draft.heads[index]
        if label != "ccomp" or verb > index or tags[verb][0] != "V" or draft.words[verb] in BE:
            continue
        subjects = draft.children(index, "nsubj", "nsubjpass")
        first = min(draft.children(index, "aux", "auxpass"), default=index)
        if tags[first] in FINITE or len(subjects) != 1 or draft.children(verb, "dobj"):
            continue
        if not any(labels[child] == "mark" or tags[child][0] == "W" for child in draft.children(index)):
            draft.attach(subjects[0], verb, "dobj")
            labels[index] = "xcomp"


def _demote_prepositions(draft: Draft) -> None:
    """Make each preposition a dependent of its object, innermost first."""
    heads, labels, tags = draft.heads, draft.labels, draft.tags
    for index in reversed(range(len(heads))):
        while labels[index] in ("pobj", "pcomp", "prep"):
            preposition, label = heads[index], labels[index]
            if label == "pcomp" and tags[index] == "IN" and preposition == index - 1:  # "because of"
                break
            if label == "prep":  # "out of the box"
                if labels[preposition] != "prep" or not draft.children(index, "case"):
                    break
                if draft.children(preposition, "case", "pobj", "pcomp"):
                    break
            elif tags[preposition] in _NOMINAL or draft.children(preposition, "case", "mark"):
                break
            clause = label == "pcomp" and not draft.children(index, "case")
            draft.promote(index, "mark" if clause else "case")
            if clause and labels[index] in ("prep", "agent"):
                labels[index] = "acl" if tags[heads[index]] in _NOMINAL else "advcl"
            elif labels[index] in ("dative", "advmod", "prt"):
                labels[index] = "prep"
    for index, label in enumerate(labels):
        if label in ("prep", "pobj") and tags[heads[index]] in _NOMINAL:
            labels[index] = "nmod:case"


def _demote_copulas(draft: Draft) -> None:
    """Make the predicate the head of its clause. "There is" keeps its verb."""
    labels = draft.labels
    for index, word in enumerate(draft.words):
        if word not in BE or draft.tags[index][0] != "V" or labels[index] in ("aux", "auxpass"):
            continue
        predicates = draft.children(index, "attr", "acomp")
        if draft.children(index, "expl"):
            if predicates:
                labels[predicates[0]] = "nsubj"
            continue
        predicates = predicates or [
            child
            for child in draft.children(index, "prep", "advmod")
            if child > index and (labels[child] == "prep" or draft.words[child] in _PLACES)
        ]
        if predicates:
            draft.promote(predicates[0], "cop")


def fix_phrases(draft: Draft) -> None:
    """Give a fixed phrase one shape: its first word takes the others as ``fixed``."""
    words, heads, labels = draft.words, draft.heads, draft.labels
    for start, word in enumerate(words):
        if word not in _STARTS or labels[start] == "fixed":
            continue
        for end in (start + 3, start + 2):
            phrase, span = tuple(words[start:end]), range(start, end)
            if end > len(words):
                continue
            if phrase in _BOUNDS and end < len(words) and draft.tags[end] == "CD":
                if phrase == ("up", "to") and labels[start + 1] == "case":  # "climbed up to 5 metres"
                    continue
                head, label = end, "advmod"
            elif phrase == ("at", "least") and heads[start] == start + 1 and heads[start + 1] != ROOT:
                head, label = heads[start + 1], "advmod"
            elif phrase in _FIXED and (
                roles := [i for i in span if heads[i] not in span and labels[i] in ("case", "mark", "cc")]
            ):
                head, label = heads[roles[-1]], labels[roles[-1]]
            else:
                continue
            if any(draft.dominates(index, head) for index in span):
                continue
            for index, own in enumerate(heads):
                if own in span:
                    heads[index] = head
            draft.attach(start, head, label)
            for index in span[1:]:
                draft.attach(index, start, "fixed")
            break
