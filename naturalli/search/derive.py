"""Finds the edits that lead from one phrase to another that it entails.

It proposes moves, and the logic says what each is worth. Under a downward operator it searches from the other end and
turns the path round, so one direction of search serves both.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from itertools import product

from naturalli.logic import node as n
from naturalli.logic import rewrites
from naturalli.logic.checker import readings
from naturalli.logic.deletion import drop
from naturalli.logic.edits import Edit, Rewrites, has_result, word_link
from naturalli.logic.grammar import Grammar
from naturalli.logic.instances import inclusion, membership
from naturalli.logic.negation import clash, following, swap
from naturalli.logic.node import Node
from naturalli.logic.proof import Move
from naturalli.logic.relations import Rel
from naturalli.logic.rewordings import REWORDINGS, counted
from naturalli.logic.scope import child_signature, hedge, places
from naturalli.logic.signature import DOWN, UP
from naturalli.logic.splits import complement, conjunct
from naturalli.logic.times import is_date, retime
from naturalli.search.pairing import Pairs, disorder, pair_children
from naturalli.search.paths import Blocked, Found, LimitReached, Outcome, Path
from naturalli.search.settings import Settings

Lemmas = Callable[[Node], Found | None]
Rule = Callable[[Grammar, Node], Rewrites]
Reshapings = dict[tuple[int, int], tuple[Node, list[list[tuple[Node, Edit]]]]]


class Way(Enum):
    """How the phrase in hand bears on the sentence."""

    FORWARD = 1
    BACKWARD = -1
    """Under a downward operator: the search runs from the hypothesis's phrase to the premise's."""
    EXACT = 0
    """Under an operator that is neither: only equivalences will do."""


_STAY = Path()
_OF_CLAUSES = (conjunct, complement, *rewrites.RESHAPINGS)


class Deriver:
    """Compares phrases for one claim."""

    def __init__(
        self,
        grammar: Grammar,
        settings: Settings,
        claim: Node,
        lemmas: Lemmas | None = None,
        plain: "Deriver | None" = None,
    ) -> None:
        self.grammar, self.settings, self.lemmas = grammar, settings, lemmas
        self.scene = any(node.tense == "progressive" for node in (claim, *claim.children))
        """Whether the claim describes what is going on, as a caption does."""
        self.past = claim.tense == "past"
        self.plain: Deriver = plain or self
        """The same search with no lemmas."""
        self.known: dict[tuple[n.Key, n.Key, Way], Outcome] = {}
        self._reshapings: Reshapings = plain._reshapings if plain else {}

    def derive(self, a: Node, b: Node, way: Way = Way.FORWARD) -> Outcome:
        """A path from ``a`` to ``b`` along which truth is kept."""
        key = (a.key, b.key, way)
        if key[0] == key[1]:
            return _STAY
        if key not in self.known:
            if len(self.known) >= self.settings.max_states:
                raise LimitReached
            self.known[key] = Blocked(a, b)  # a rewrite that leads back here goes no further
            outcome = self.directly(a, b, way)
            self.known[key] = outcome or next(filter(None, self._detours(a, b, way)), outcome)
        return self.known[key]

    def take(self, rule: str, a: Node, b: Node, edit: Edit, way: Way, lemma: Found | None = None) -> Outcome:
        """One edit as a path, if it keeps truth and the settings allow it."""
        projected = edit.projected
        cost = self.settings.price(edit)
        if cost is None or not (projected is Rel.EQUIVALENT or (projected is Rel.FORWARD and way is not Way.EXACT)):
            return Blocked(edit.old, edit.new, edit)
        if lemma is None:
            return Path(cost, (Move(rule, a, b),))
        return Path(cost + lemma.cost + self.settings.costs["premise"], (Move(rule, a, b, lemma.plan),))

    def move(self, rule: str, a: Node, b: Node, way: Way) -> Outcome:
        outcome: Outcome = Blocked(a.but(children=()), b.but(children=()))
        for edit in readings(self.grammar, rule, a, b):
            if outcome := self.take(rule, a, b, edit, way):
                break
        return outcome

    def _by_lemma(self, rule: str, a: Node, b: Node, sentences: tuple[Node, ...], way: Way) -> Outcome:
        for sentence in sentences:
            lemma = self.lemmas(sentence) if self.lemmas else None
            for edit in readings(self.grammar, rule, a, b, sentence) if lemma else ():
                return self.take(rule, a, b, edit, way, lemma)
        return Blocked(a, b)

    def directly(self, a: Node, b: Node, way: Way) -> Outcome:
        """A path that keeps the shape of ``a``, word for word."""
        if a.label != b.label:
            relabelled = a.but(label=b.label, det=b.det if n.MODIFIER in (a.label, b.label) else a.det)
            first = self.move("preposition", a, relabelled, way)
            return first and first.then(self.derive(relabelled, b, way))
        if {a.pos, b.pos} == {n.NAME, n.NOUN} and a.label != n.MODIFIER:
            return self._named(a, b, way)
        if a.pos in (n.AND, n.GROUP) and b.pos == n.NOUN:
            return self.move("instance", a, b, way)
        if a.pos == n.OPERATOR:
            return self.move("substitution", a, b, way)
        if a.det == b.det:
            return self._body(a, b, way)
        if a.pos != b.pos or (a.pos != n.NOUN and a.word != b.word):
            return Blocked(a, b)
        return self._determiner(a, b, way)

    def _named(self, a: Node, b: Node, way: Way) -> Outcome:
        """A name for a noun or a noun for a name, with the dependents changed while it is a noun."""
        if a.word == b.word and (a.children or b.children):
            if a.pos == n.NAME:
                noun = b.but(children=a.children)
                return (first := self.move("instance", a, noun, way)) and first.then(self._body(noun, b, way))
            noun = a.but(children=b.children)
            return (last := self.move("instance", noun, b, way)) and self._body(a, noun, way).then(last)
        return self.move("instance", a, b, way)

    def _determiner(self, a: Node, b: Node, way: Way) -> Outcome:
        """Change the determiner before the rest of the phrase or after it, whichever is cheaper."""
        early, late = a.but(det=b.det), b.but(det=a.det)
        if a.word == b.word:  # the spelling goes with the determiner
            early, late = early.worded_as(b), late.worded_as(a)
        first = self.move("quantifier", a, early, way)
        weak = a.det in n.EXISTENTIAL
        if weak and b.det == "the" and not self._may_refer(a, way):
            first = Blocked(a.but(children=()), b.but(children=()))
        if not first or early == b:
            return first

        def afterwards(body: Way) -> Outcome:
            path = self._body(a, late, body)
            return path and path.then(self.move("quantifier", late, b, way))

        if (weak or a.det == "the") and b.det == "generic":  # "a dog" may be the kind, but no wider or narrower one
            return afterwards(Way.EXACT)
        if a.det == "generic" and b.det == "the":
            return afterwards(way)
        options = [first.then(self._body(early, b, way)), afterwards(way)]
        paths = [option for option in options if isinstance(option, Path)]
        return min(paths, key=lambda path: path.cost) if paths else options[0]

    def _may_refer(self, indefinite: Node, way: Way) -> bool:
        """Whether "the" in the claim may point back at what this indefinite brings in."""
        if indefinite.label == n.PREDICATE or hedge(self.grammar, indefinite):
            return False
        subject = indefinite.label in (n.SUBJECT, n.TOPIC)
        if indefinite.det == "some" and (not self.scene or (indefinite.tag == "NNS" and subject)):
            return False  # "ate some of the cake"
        return self.scene or (way is Way.FORWARD and not subject)

    def _body(self, a: Node, b: Node, way: Way) -> Outcome:
        """Two nodes with the same label and determiner."""
        if a == b:
            return _STAY
        outcome = self._aligned(a, b, way)
        if outcome or self.lemmas is None or not a.pos == b.pos == n.NOUN or a.label == n.MODIFIER:
            return outcome
        direction = places(self.grammar, a)[-1].direction
        narrow, wide = (a, b)[:: direction or 1]
        sentences = (inclusion(narrow, wide), inclusion(narrow, wide, "generic"))
        if not direction or not self.lemmas(sentences[1]):  # the generic is the weaker
            return outcome
        return self._by_lemma("subclass", a, b, sentences, way) or outcome

    def _aligned(self, a: Node, b: Node, way: Way) -> Outcome:
        if word_link(self.grammar, a, b) is None or bool(a.tense) != bool(b.tense):
            return Blocked(a.but(det="", children=()), b.but(det="", children=()))
        pairs = pair_children(self.grammar, a, b)
        if a.tense and (where := disorder(a, b, pairs)):
            return self._reordered(a, b, pairs, where, way)
        paired = set(pairs.values())
        insertions, target = self._drop_all(b, [y for j, y in enumerate(b.children) if j not in paired], way, True)
        return insertions and self._edited(a, b, pairs, target, way).then(insertions)

    def _drop_all(self, node: Node, children: list[Node], way: Way, backwards: bool) -> tuple[Outcome, Node]:
        """Delete children, each when it is allowed; or, ``backwards``, the insertions that put them in."""
        path: Outcome = _STAY
        while children:
            blocked = []
            for child in children:
                index = _position(node, child)
                edit, rest = drop(self.grammar, node, index), node.splice(index)
                step: Outcome = Blocked(None, child) if backwards else Blocked(child, None)
                if edit and backwards:
                    step = self.take("deletion", rest, node, edit.converse(), way)
                elif node.det == "the" and node.tag == "NNS" and not self.scene:
                    pass  # "the students who cheated" are not "the students"
                elif edit and (self.settings.shortenings or child.label == n.OPERATOR):
                    step = self.take("deletion", node, rest, edit, way)
                if step:
                    path, node = step.then(path) if backwards else path.then(step), rest
                else:
                    blocked.append((child, step))
            if len(blocked) == len(children):
                return blocked[0][1], node
            children = [child for child, _ in blocked]
        return path, node

    def _edited(self, a: Node, b: Node, pairs: Pairs, target: Node, way: Way) -> Outcome:
        """Turn ``a`` into ``target``. An edit that fails is tried again after others, which may lift its blocker."""
        tasks: list[Callable[[Node], tuple[Outcome, Node]]] = []
        if extra := [x for i, x in enumerate(a.children) if i not in pairs]:
            tasks.append(lambda node: self._drop_all(node, extra, way, False))
        tense = b.tense if has_result(self.grammar, a, b) else None
        if a.word != b.word or a.pos != b.pos:
            tasks.append(
                lambda node: (self.move("substitution", node, new := node.worded_as(b).but(tense=tense), way), new)
            )
        if a.tense != b.tense and tense is None:
            tasks.append(lambda node: (self.move("tense", node, node.but(tense=b.tense), way), node.but(tense=b.tense)))
        for i, j in sorted(pairs.items()):
            if a.children[i] != b.children[j]:
                tasks.append(lambda node, x=a.children[i], y=b.children[j]: self._child(node, x, y, way))  # type: ignore[misc]
        path: Outcome = _STAY
        while tasks:
            blocked = []
            for task in tasks:
                step, result = task(a)
                if step:
                    path, a = path.then(step), result
                else:
                    blocked.append((task, step))
            if len(blocked) == len(tasks):
                return blocked[0][1]
            tasks = [task for task, _ in blocked]
        return path if a == target else Blocked(a, target)

    def _child(self, parent: Node, x: Node, y: Node, way: Way) -> tuple[Outcome, Node]:
        index = _position(parent, x)
        result = parent.splice(index, y)
        signature = child_signature(self.grammar, parent if x.scopes else result, index)
        direction = 0 if way is Way.EXACT or (signature.assumptions and self.settings.strict) else signature.direction
        widened = x.det in n.EXISTENTIAL and parent.word == "be"
        if y.det == "generic" and (widened or (x.det in (*n.EXISTENTIAL, "the") and parent.tense != "present")):
            return Blocked(x, y), result
        if x.det == "generic" and y.det == "a" and x.label == n.SUBJECT and parent.tense == "present":
            kind = (y.worded_as(x) if x.word == y.word else y).but(det="generic")  # the claim may be a rule too
            step, middle = self._child(parent, x, kind, way)
            last = self.move("quantifier", kind, y, way)
            return step.then(last.within(middle, index) if isinstance(last, Path) else last), result
        inner = self.plain if self.lemmas and _needs_no_lemma(parent, x) else self
        if direction == DOWN:
            outcome = inner.derive(y, x, Way(-way.value)).backwards()
        else:
            outcome = inner.derive(x, y, way if direction == UP else Way.EXACT)
        if isinstance(outcome, Path):
            extra = self.settings.costs["assumption"] if signature.assumptions else 0.0
            return Path(extra).then(outcome.within(parent, index)), result
        if (
            {x.det, y.det} <= {"", "bare"}
            and x.word != y.word
            and (moved := self.move("meronymy", parent, result, way))
        ):
            return moved, result
        return outcome._replace(operators=signature.operators + outcome.operators), result

    def _reordered(self, a: Node, b: Node, pairs: Pairs, where: tuple[int, int], way: Way) -> Outcome:
        """Take one step towards the same order of scope in both clauses."""
        i, j = where
        partner = next((k for k, paired in pairs.items() if paired == j), -1)
        if i >= 0 and partner > i and not a.children[partner].scopes:
            return self._aligned(a.splice(partner).insert(i, a.children[partner]), b, way)
        if 0 <= i < partner and not a.children[i].scopes:
            return self._aligned(a.splice(i).insert(partner, a.children[i]), b, way)
        if i >= 0 and a.children[i].is_not:
            return self._swapped(a, b, i, way) if following(a, i) >= 0 else self._excluded(a, b, i, way, False)
        if j >= 0 and b.children[j].is_not:
            if following(b, j) < 0:
                return self._excluded(b, a, j, way, True)
            moved = swap(self.grammar, b, j)
            if moved is None:
                return Blocked(None, b.children[j])
            last = _STAY if moved[0] == b else self.take("scope", moved[0], b, moved[1].converse(), way)
            return last and self._aligned(a, moved[0], way).then(last)
        ahead = [k for k in range(partner) if a.children[k].scopes or a.children[k].is_argument]
        return self._swapped(a, b, ahead[-1], way) if ahead and following(a, ahead[-1]) == partner else Blocked(a, b)

    def _swapped(self, a: Node, b: Node, index: int, way: Way) -> Outcome:
        moved = swap(self.grammar, a, index)
        if moved is None:
            return Blocked(a, b)
        first = _STAY if moved[0] == a else self.take("scope", a, moved[0], moved[1], way)
        return first and first.then(self._aligned(moved[0], b, way))

    def _excluded(self, negative: Node, positive: Node, index: int, way: Way, forwards: bool) -> Outcome:
        """Two clauses of which one has a negation more: its predicate must exclude the other's."""
        base = negative.splice(index)
        pairs = pair_children(self.grammar, positive, base)
        middle = base.worded_as(positive) if base.word != positive.word else None
        others = [x for i, x in enumerate(positive.children) if i not in pairs]
        for x, (j, y) in product(positive.children, enumerate(base.children)) if middle is None else ():
            rival = y.but(label=x.label) if self.grammar.opposite(x.label, y.label) else x
            if clash(self.grammar, base, rival, y):
                middle, others = base.splice(j, rival), [other for other in others if other is not x]
        circumstantial = any(other.label[0] in "@#" for other in others) and not self.scene
        if middle is None or circumstantial:
            return Blocked(None, n.NOT) if forwards else Blocked(n.NOT, None)
        if forwards:
            return (last := self.move("exclusion", middle, negative, way)) and self._body(positive, middle, way).then(
                last
            )
        return (first := self.move("exclusion", negative, middle, way)) and first.then(
            self._body(middle, positive, way)
        )

    def _detours(self, a: Node, b: Node, way: Way) -> Iterator[Outcome]:
        """Paths that first reshape one of the phrases."""
        if a.tense:
            yield from self._retimed(a, b, way)
        rules = _OF_CLAUSES if a.tense else REWORDINGS
        for rule, firsts, lasts in zip(rules, self._reshaped(rules, a), self._reshaped(rules, b), strict=True):
            if firsts:
                yield from self._through(rule, firsts, a, b, way)
            for middle, edit in lasts:
                if last := self.take(rule.__name__, middle, b, edit.converse(), way):
                    yield self.derive(a, middle, way).then(last)
        if a.tense and b.tense:
            yield from self._clause_detours(a, b, way)
        elif a.pos == b.pos == n.NOUN and a.det != b.det and (a.det == "the" or (self.scene and b.det == "the")):
            yield from self._after(counted, a, b, way)
        if not (a.tense and b.tense) and self.lemmas and (sentence := membership(self.grammar, a, b)):
            yield self._by_lemma("instance", a, b, (sentence, sentence.but(tense="past"))[: 1 + self.past], way)
        if a.pos == n.OR != b.pos or b.pos == n.AND != a.pos:
            yield self._repeated(a, b, way)

    def _reshaped(self, rules: Sequence[Rule], node: Node) -> list[list[tuple[Node, Edit]]]:
        """What each rule makes of a phrase. Equal phrases may be spelled differently, so they are not confused."""
        key = id(node), id(rules)
        if key not in self._reshapings:
            self._reshapings[key] = node, [list(rule(self.grammar, node)) for rule in rules]
        return self._reshapings[key][1]

    def _retimed(self, a: Node, b: Node, way: Way) -> Iterator[Outcome]:
        for time in filter(is_date, b.children):
            if (found := retime(self.grammar, a, time)) and (first := self.take("timing", a, *found, way)):
                yield first.then(self.derive(found[0], b, way))
        for time in filter(is_date, a.children):
            found = retime(self.grammar, b, time)
            if found and (last := self.take("timing", found[0], b, found[1].converse(), way)):
                yield self.derive(a, found[0], way).then(last)

    def _after(self, rewrite: Rule, a: Node, b: Node, way: Way) -> Iterator[Outcome]:
        return self._through(rewrite, rewrite(self.grammar, a), a, b, way)

    def _through(
        self, rewrite: Rule, middles: Iterable[tuple[Node, Edit]], a: Node, b: Node, way: Way
    ) -> Iterator[Outcome]:
        for middle, edit in middles:
            if first := self.take(rewrite.__name__, a, middle, edit, way):
                yield first.then(self.derive(middle, b, way))

    def _clause_detours(self, a: Node, b: Node, way: Way) -> Iterator[Outcome]:
        if b.word == "exist":
            yield from self._after(rewrites.existence, a, b, way)
        particular = a.label == "" and not _rules(a, b) and (not self.lemmas or _is_particular(b))
        for folded, edit in rewrites.existence(self.grammar, b) if particular else ():
            if last := self.take("existence", folded, b, edit.converse(), way):
                yield self.derive(a, folded, way).then(last)
        if b.word == "be" and b.find(n.PREDICATE) < 0:
            yield from self._after(rewrites.location, a, b, way)
        if b.word == "have" and a.label == "":
            yield from self._after(rewrites.possession, a, b, way)
        if b.find(n.OPERATOR) < 0:
            return
        for middle, edit in rewrites.ceiling(self.grammar, a) if not self.scene and a.word != "exist" else ():
            if first := self.take("ceiling", a, middle, edit, way):
                yield first.then(self.directly(middle, b, way))
        subject, predicate = a.child(n.SUBJECT), b.child(n.PREDICATE)
        if (
            self.lemmas
            and subject
            and predicate
            and subject.word != "thing"
            and word_link(self.grammar, subject, predicate)
        ):
            yield from self._after(rewrites.contraposition, a, b, way)
        for index, only in enumerate(a.children):
            focus = following(a, index) if only.word == "only" and only.label == n.OPERATOR else -1
            other = b.child(a.children[focus].label) if focus >= 0 else None
            for member in (other.children if other.pos == n.AND else (other,)) if other else ():
                middle = a.splice(focus, member.but(label=a.children[focus].label)).splice(index, n.NOT)
                if first := self.move("exhaustion", a, middle, way):
                    yield first.then(self.derive(middle, b, way))

    def _repeated(self, a: Node, b: Node, way: Way) -> Outcome:
        """ "Tea or coffee" to "a drink", by way of "a drink or a drink"; and the reverse for *and*."""
        many, one = (a, b) if a.pos == n.OR else (b, a)
        if many.tense or one.pos in n.COORDINATIONS:
            return Blocked(a, b)
        middle = many.but(children=tuple(one.but(label=n.CONJUNCT) for _ in many.children))
        if many is a:
            return (path := self._body(a, middle, way)) and path.then(self.move("repetition", middle, b, way))
        return (path := self._body(middle, b, way)) and self.move("repetition", a, middle, way).then(path)


def _position(node: Node, child: Node) -> int:
    return next(index for index, other in enumerate(node.children) if other is child)


def _rules(a: Node, b: Node) -> bool:
    """Whether ``a`` states a rule and ``b`` may be one too, rather than say that something exists."""
    return b.tense == "present" and any(x.det == "generic" and (b.child(x.label) or x).det == "a" for x in a.children)


def _needs_no_lemma(parent: Node, child: Node) -> bool:
    if child.label == n.COMPLEMENT:
        return child.tense != "bare"  # whoever holds a belief or a wish need not know the other premises
    # A chain of class statements is followed from its last link alone, by way of the subjects.
    general = not any(other.is_not or other.det in n.EXISTENTIAL for other in parent.children if other is not child)
    return child.label == n.PREDICATE and general


def _is_particular(clause: Node) -> bool:
    """Whether a clause surely speaks of some things and not of their kind."""
    first = next((child for child in clause.children if child.is_argument), clause)
    return first.det not in ("", "the", "generic") and (first.det not in ("a", "bare") or clause.tense != "present")
