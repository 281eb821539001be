"""Noun phrases and modifiers in normal form."""

from abc import ABC, abstractmethod

from naturalli.logic import node as n
from naturalli.logic.dates import DATE
from naturalli.logic.deletion import is_colour
from naturalli.logic.draft import Draft
from naturalli.logic.grammar import Grammar
from naturalli.logic.lists import conjuncts, coordinate, is_conjunct
from naturalli.logic.node import Node
from naturalli.logic.quantities import determiner, split_negation
from naturalli.logic.signature import DOWN, UP

_SILENT = frozenset({"case", "cc", "fixed", "mark", "conj"})
_PRONOUNS = {"my": "i", "me": "i", "your": "you", "his": "he", "him": "he", "her": "she", "its": "it", "our": "we"}
_PRONOUNS |= {"us": "we", "their": "they", "them": "they"}
_POINTERS = {"this": "this", "these": "this", "that": "that", "those": "that"}
_DEGREE_TAGS = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_DEGREE_WORDS = frozenset({"more", "less", "most", "least", "as"})


class Phrases(ABC):
    """Reads the phrases of one sentence. ``licensed`` says that *any* there means *some*, as under a negation."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.grammar = draft, draft.grammar
        self.asides: list[Node] = []
        """What appositions and non-restrictive relative clauses state."""

    @abstractmethod
    def clause(self, index: int, label: str, licensed: bool) -> Node: ...

    @abstractmethod
    def is_clause(self, index: int) -> bool: ...

    def word(self, index: int, label: str, pos: str, children: tuple[Node, ...] = (), lemma: str = "") -> Node:
        word = self.draft.words[index]
        return Node(label, lemma or self.draft.lemma[index], pos, "", "", children, word.form, word.xpos, (index,))

    def verbatim(self, index: int, label: str = "dep") -> Node:
        """A subtree that the logic cannot read: it is never dropped, and nothing in it changes."""
        below = tuple(self.verbatim(child) for child in self.draft.children[index])
        known = self.draft.quantifiers.get(index) or self.draft.amounts.get(index)
        places = sorted({index, *known.at}) if known else [index]
        text = " ".join(self.draft.lower[place] for place in places)
        return Node(label, text, n.OTHER, children=below, at=tuple(places))

    def preposition(self, index: int) -> str:
        draft = self.draft
        words = [draft.phrase(case) for case in draft.having(index, "case") if draft.tag[case] != "POS"]
        return "@" + " ".join(words)

    def phrase(self, index: int, label: str, licensed: bool, skip: frozenset[int] = frozenset()) -> Node:
        """A phrase in a place where a negation cannot be split off."""
        negated, node = self.argument(index, label, licensed, skip)
        if not negated:
            return node
        return node.but(det=f"not {node.det}") if node.pos == n.NOUN else node.insert(0, n.NOT)

    def argument(self, index: int, label: str, licensed: bool, skip: frozenset[int] = frozenset()) -> tuple[bool, Node]:
        """A phrase with its conjuncts, and whether its determiner negates it. ``skip`` belong to the clause."""
        draft = self.draft
        members = conjuncts(draft, index) if draft.children[index] else [index]
        if skip:
            members = [m for m in members if m == index or not self._below(m, index, skip)]
        if len(members) == 1:
            node = self._single(index, label, licensed, skip)
            negated, det = split_negation(node.det) if node.pos == n.NOUN else (False, "")
            return (True, node.but(det=det)) if negated else (False, node)
        parts = [self._conjunct(member, index, licensed, skip) for member in members]
        return coordinate(draft, members, parts, label, licensed)

    def _below(self, member: int, index: int, skip: frozenset[int]) -> bool:
        return member != index and (member in skip or self._below(self.draft.head[member], index, skip))

    def _conjunct(self, member: int, first: int, licensed: bool, skip: frozenset[int]) -> Node:
        marker = self.preposition(member)
        if member != first and self.is_clause(member):
            return self.verbatim(member, n.CONJUNCT)
        if member != first and marker not in ("@", self.preposition(first)):  # it stays behind its own preposition
            return Node(n.CONJUNCT, marker, n.OTHER, children=(self._single(member, marker, licensed, skip),))
        return self._single(member, n.CONJUNCT, licensed, skip)

    def _single(self, index: int, label: str, licensed: bool, skip: frozenset[int]) -> Node:
        draft = self.draft
        kids = [
            child
            for child in draft.children[index]
            if draft.role(child) not in _SILENT
            and child not in skip
            and not is_conjunct(draft, child)
            and draft.lower[child] != "neither"
        ]
        upos = draft.words[index].upos
        if index in draft.amounts:
            dimension, value, at = draft.amounts[index]
            form = " ".join(draft.words[place].form for place in at)
            below = tuple(self.dependent(child, licensed) for child in kids)
            below = tuple(_rate(self.grammar, child) for child in below)
            label = "@in" if dimension == DATE and label in ("@on", "@during") else label
            value = value if label == "@for" else value.removeprefix("exactly ")  # only a duration is a lower bound
            stretch = dimension == DATE and label == "@between" and "/" in value
            if at[0] and draft.lower[at[0] - 1] == "minus":
                value = f"not so minus {value}"  # the parser may take the word for a conjunction, which is not read
            value = f"not so {value}" if self._qualified(index, at[0]) and not stretch else value
            if (part := draft.quantifiers.get(index)) and part.det not in ("a", "the"):  # "most of the $5 million"
                value, at = f"not so {part.det} of {value}", (*part.at, *at)
            return Node(label, dimension, n.AMOUNT, value, "", below, form, "CD", at)
        if index in draft.quantifiers or upos in ("NOUN", "PROPN"):
            return self._nominal(index, label, kids, licensed)
        if upos in ("ADJ", "ADV", "VERB", "ADP", "PART", "SCONJ"):
            return self._modifier(index, label, kids, licensed)
        if draft.tag[index] in ("WDT", "WP") and not kids and self.in_relative(index):
            return Node(label, n.GAP, n.GAP, at=(index,))
        lower = draft.lower[index]
        lower = "its" if lower == "their" and self._points_to_a_kind(index) else lower
        below = tuple(self.dependent(child, licensed) for child in kids)
        return self.word(index, label, n.NAME, below, _PRONOUNS.get(lower, lower))

    def _points_to_a_kind(self, their: int) -> bool:
        """Whether "their" can only be that of a bare plural: "cats lick their paws", as "a cat licks its paws"."""
        draft = self.draft
        nouns = [
            at for at in range(their) if draft.words[at].upos in ("NOUN", "PROPN", "PRON") and draft.tag[at] != "WDT"
        ]
        heads = [at for at in nouns if draft.role(at) != "compound"]
        kinds = [at for at in heads if draft.tag[at] == "NNS" and at not in draft.quantifiers]
        return bool(kinds) and kinds == heads and (len(kinds) == 1 or draft.lower[their + 1 : their + 2] == ["own"])

    def in_relative(self, index: int) -> bool:
        while index >= 0 and self.draft.rel[index] != "acl:relcl":
            index = self.draft.head[index]
        return index >= 0

    def _modifier(self, index: int, label: str, kids: list[int], licensed: bool) -> Node:
        draft = self.draft
        degree = "" if draft.lemma[index] in _DEGREE_WORDS else _DEGREE_TAGS.get(draft.tag[index], "")
        below, at = [], [index]
        for child in kids:
            if draft.lower[child] in _DEGREE_WORDS and child < index and not draft.children[child] and not degree:
                degree = draft.lower[child]
                at.append(child)
            else:
                below.append(self.dependent(child, licensed))
        if degree == "as":
            below = [child.but(label="@than") if child.label == "@as" else child for child in below]
        upos, form = draft.words[index].upos, draft.words[index].form
        pos = n.ADJECTIVE if upos in ("ADJ", "VERB") or (degree and label == n.PREDICATE) else n.ADVERB
        lemma = draft.lower[index] if upos == "VERB" else draft.lemma[index]
        return Node(label, lemma, pos, degree, "", tuple(below), form, draft.tag[index], tuple(at))

    def dependent(self, index: int, licensed: bool) -> Node:
        """Whatever hangs from a word that is not a clause's head."""
        draft, role = self.draft, self.draft.role(index)
        if draft.rel[index] == "nmod:poss":
            return self.phrase(index, "@of", licensed)
        if role in ("nmod", "obl"):
            label = self.preposition(index)
            node = self.phrase(index, n.MODIFIER if label == "@" else label, licensed or label == "@without")
            if label == "@with" and node.det == "not some":
                return node.but(label="@without", det="some")
            return node
        if role == "acl" and not self.subordinator(index):
            return self.clause(index, n.RELATIVE, licensed)
        if role in ("acl", "advcl", "ccomp", "xcomp"):
            return self.clause(index, "#" + (self.subordinator(index) or "that"), licensed)
        if role == "advmod" and (self.is_operator(index) or draft.lower[index] == "once"):
            return self.word(index, n.OPERATOR, n.OPERATOR, tuple(map(self.verbatim, draft.children[index])))
        if role in ("amod", "advmod", "compound", "nummod", "flat", "appos"):
            node = self.phrase(index, n.MODIFIER, licensed)
            return node.but(det="") if node.det == "bare" else node
        return self.verbatim(index)

    def subordinator(self, index: int) -> str:
        """The word that introduces a clause, such as *if* or *without*; not the *that* or *to* of a complement."""
        draft = self.draft
        marks = [c for c in draft.children[index] if c < index and draft.role(c) == "mark"]
        if draft.rel[index] != "acl:relcl":
            marks += [c for c in draft.having(index, "advmod") if draft.tag[c] == "WRB"]
        words = [draft.phrase(mark) for mark in sorted(marks)]
        if (
            words[:1] == ["if"]
            and draft.head[index] < index
            and draft.lemma[draft.head[index]] in self.grammar.classes["asking"]
        ):
            return "whether"
        if marks and min(marks) - 1 in draft.children[index] and draft.lower[min(marks) - 1] == "only":
            words.insert(0, "only")  # a condition that is needed, and need not be enough
        marker = " ".join(word for word in words if word != "to")
        return marker if marker == "so that" else marker.removesuffix("that").strip()

    def is_operator(self, index: int) -> bool:
        lemma, grammar = self.draft.lemma[index], self.grammar
        hedges = grammar.adverbs.get(self.draft.phrase(index)) in ("nonveridical", "negative")
        return hedges or lemma in ("not", "no", "no longer", "too", "enough") or lemma in grammar.operator_words

    def _nominal(self, index: int, label: str, kids: list[int], licensed: bool) -> Node:
        draft = self.draft
        det, at, pronoun = draft.quantifiers.get(index) or ("", (), "")
        proper = draft.words[index].upos == "PROPN" and det in ("", "the") and draft.tag[index] != "NNPS"
        if not det and not kids and draft.tag[index] == "NN" and draft.words[index].form.istitle():
            proper = proper or not self.grammar.lexicon.has(draft.lemma[index], n.NOUN)
        if not det and kids and draft.lower[kids[0]] == "little" and draft.tag[index] == "NN" and label != n.MODIFIER:
            det, kids = "not a lot of", kids[1:]
        elif det[-1:].isdigit() and (self._qualified(index, at[-1]) or self._is_margin(at[-1])):
            det = f"so {det}"
        elif det == "some" and draft.lower[at[0]].startswith("some") and self._after_not(index):
            det = "so some" if draft.tag[index] == "NNS" else "a certain"
        first, lemma = self._term(index, kids, proper) if not pronoun else (index, pronoun)
        kids = [child for child in kids if not first <= child < index and not self._repeats_a_colour(child)]
        form = " ".join(word.form for word in draft.words[first : index + 1])
        if det == "any":
            det = "some" if licensed else "any"
        licensed = licensed or (bool(det) and determiner(self.grammar, det).restrictor.direction == DOWN)
        asides = [child for child in kids if self._is_aside(child, index, det)]
        below = tuple(self.dependent(child, licensed) for child in kids if child not in asides)
        pointers = [draft.lower[place] for place in at if draft.lower[place] in _POINTERS]
        below = (*(Node(n.MODIFIER, _POINTERS[word], n.ADJECTIVE, form=word) for word in pointers), *below)
        possessor = any(draft.rel[child] == "nmod:poss" for child in kids)
        unique = lemma in self.grammar.classes["unique"] and det in ("", "the") and draft.tag[index][-1] != "S"
        if (proper or unique) and not possessor and not any(child.label == n.MODIFIER for child in below):
            det, pos = "", n.NAME
        else:
            det, pos = det or ("the" if possessor or proper or unique else "bare"), n.NOUN
        if any(self._escapes(child, possessor) for child in below):
            det = f"so {det}"
        node = Node(label, lemma, pos, det, "", below, form, draft.tag[index], (*range(first, index + 1), *at))
        for child in asides:
            self._aside(child, node)
        return node

    def _qualified(self, index: int, end: int) -> bool:
        """Whether stray words qualify a number, as in "between five and ten" or "two or three"."""
        draft = self.draft
        strays = (
            child for child in draft.children[index] if child < max(end, index) and draft.rel[child] != "nmod:poss"
        )
        return any(
            draft.role(c) == "conj"
            or draft.lower[c] == "between"
            or (
                c < end and draft.role(c) not in ("case", "cc", "nsubj", "cop", "aux", "mark", "obl", "advcl", "advmod")
            )
            for c in strays
        )

    def _repeats_a_colour(self, index: int) -> bool:
        """As "colored" does in "a blue colored jacket"."""
        draft = self.draft
        return (
            draft.lower[index] in ("colored", "coloured")
            and not draft.children[index]
            and is_colour(self.grammar, self.word(index - 1, "", ""))
        )

    def _is_margin(self, number: int) -> bool:
        """Whether a number counts only the difference, as in "two more cars than Bo"."""
        lower = self.draft.lower
        after = lower[number + 1 : number + 2]
        return after in (["fewer"], ["less"]) or (after == ["more"] and "than" in lower[number:])

    def _after_not(self, index: int) -> bool:
        head = self.draft.head[index]
        return head >= 0 and any(self.draft.lemma[c] == "not" and c < index for c in self.draft.children[head])

    def _escapes(self, child: Node, possessor: bool) -> bool:
        """Whether a quantifier inside the phrase takes scope over the sentence, as in "no student's book"."""
        if not possessor or child.label != "@of" or child.pos != n.NOUN:
            return False
        return determiner(self.grammar, child.det).scope.direction != UP

    def _term(self, index: int, kids: list[int], proper: bool) -> tuple[int, str]:
        """Where the head's name or fixed term ("sea lion") begins, and its lemma."""
        draft, lexicon = self.draft, self.grammar.lexicon
        first = index
        while (
            first and draft.rel[first - 1] in ("compound", "amod", "flat") and first <= draft.head[first - 1] <= index
        ):
            first -= 1
        for start in range(first, index):
            if any(draft.head[i] < start or any(c < start for c in draft.children[i]) for i in range(start, index)):
                continue
            if proper and all(
                draft.words[i].upos == "PROPN" or draft.words[i].form.istitle() and i for i in range(start, index)
            ):
                return start, " ".join(draft.lower[start : index + 1])
            term = " ".join([*draft.lower[start:index], draft.lemma[index]])
            if (
                draft.lower[start] not in ("young", "first")
                and lexicon.has(term, n.NOUN)
                and not lexicon.is_head_of(term)
            ):
                abstract = ("abstract entity" in lexicon.ancestors(w, n.NOUN) for w in (term, draft.lemma[index]))
                if not all(abstract):  # an abstract term, such as "final decision", is mostly meant word for word
                    return start, term
        return index, draft.lower[index] if proper else draft.lemma[index]

    def _is_aside(self, child: int, index: int, det: str) -> bool:
        draft = self.draft
        if det not in ("", "the") or child < index:
            return False
        opener = draft.lower[draft.start(child) - 1]
        if draft.rel[child] == "appos":
            titled = det == "the" and "person" in self.grammar.kinds(draft.lemma[index])  # "the CEO, Ann Lee,"
            named = (
                draft.words[child].upos == "PROPN" and (draft.words[index].upos != "PROPN" or titled) and opener == ","
            )
            listed = any(c >= child for c in draft.having(child, "conj") + draft.having(index, "conj"))
            gloss = opener == "(" and draft.words[index].upos != "PROPN" and draft.tag[child] != "NNS"
            return not listed and (gloss or child in draft.quantifiers or named)
        of_a_list = any(conjunct < child for conjunct in draft.having(index, "conj"))
        if draft.rel[child] != "acl:relcl" or opener not in (",", "(") or of_a_list:
            return False
        about_it = draft.role(index) == "nsubj" or any(draft.words[c].upos == "AUX" for c in draft.having(child, "cop"))
        return about_it and any(draft.tag[c] in ("WDT", "WP") for c in draft.having(child, "nsubj"))

    def _aside(self, child: int, anchor: Node) -> None:
        anchor = anchor.but(det="generic") if anchor.det == "bare" else anchor
        if self.draft.rel[child] == "appos":
            self.asides.append(n.copula(anchor, self.phrase(child, n.PREDICATE, False)))
        else:
            relative = self.clause(child, "", False)
            self.asides.append(n.fill(relative, anchor) or relative)


def _rate(grammar: Grammar, child: Node) -> Node:
    """ "A month" after an amount is "per month"."""
    unit = child.label == n.MODIFIER and child.det == "a" and (child.word,) in grammar.units
    return child.but(label="@per", det="bare") if unit else child
