"""The checker. It replays each step with the logic and the lexicon alone, and vouches for it given the parse."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from naturalli.errors import NaturalLIError
from naturalli.lexicon import Lexicon
from naturalli.logic import edits, instances, negation, times
from naturalli.logic.deletion import deletion
from naturalli.logic.edits import Edit
from naturalli.logic.grammar import Grammar, grammar_of
from naturalli.logic.inference import RULES, supposition
from naturalli.logic.node import Node
from naturalli.logic.normalise import normalise
from naturalli.logic.number import multiplied
from naturalli.logic.proof import FORMAT, PREMISE, SUPPOSED, SUPPOSITION, Derivation, Move, Plan, Premise, Proof, Step
from naturalli.logic.relations import ENTAILING, Rel, join
from naturalli.logic.rewrites import REWRITES
from naturalli.logic.scope import child_signature
from naturalli.logic.signature import IDENTITY, Signature
from naturalli.logic.wording import sentence
from naturalli.syntax.tree import ROOT, Tree

_PAIRS: dict[str, Callable[[Grammar, Node, Node], Edit | list[Edit] | None]] = {
    rule.__name__: rule
    for rule in (
        *(edits.substitution, edits.quantifier, edits.tense, edits.preposition, edits.meronymy, deletion),
        *(edits.repetition, negation.scope, negation.exclusion, negation.exhaustion, times.timing),
    )
}
_LEMMAS = {"instance": instances.instance, "subclass": instances.subclass}
_MEND = "The proof does not hold."


class ProofError(NaturalLIError):
    """A proof with a step that does not hold. The message names the first."""


def readings(grammar: Grammar, rule: str, a: Node, b: Node, lemma: Node | None = None) -> list[Edit]:
    """The edits by which a rule turns one node into another, applied forwards or backwards."""
    if rule in REWRITES:
        forwards, backwards = ([e for z, e in REWRITES[rule](grammar, x) if z == y] for x, y in ((a, b), (b, a)))
        return forwards + [edit.converse() for edit in backwards]
    for x, y in ((a, b), (b, a)):
        found: Edit | list[Edit] | None = None
        if rule in _PAIRS:
            found = _PAIRS[rule](grammar, x, y)
        elif rule in _LEMMAS:
            found = _LEMMAS[rule](grammar, x, y, lemma)
        if found:
            listed = found if isinstance(found, list) else [found]
            return listed if x is a else [edit.converse() for edit in listed]
    return []


def _step(grammar: Grammar, move: Move, lemma: Derivation | None, so_far: Rel) -> Step | None:
    """The move as a step that keeps the proof informative, found at the deepest node where its rule applies."""
    sites: list[tuple[Node, Node, Signature]] = [(move.before, move.after, IDENTITY)]
    for a, b, outer in sites:
        if a.features == b.features and len(changed := edits.differing(a, b)) == 1:
            index = changed[0]
            inner = (
                child_signature(grammar, a, index) if a.children[index].scopes else child_signature(grammar, b, index)
            )
            sites.append((a.children[index], b.children[index], outer.over(inner)))
    if move.rule == "instance" and lemma and _is_outdated(sites[0][0], lemma.conclusion):
        return None
    for a, b, outer in reversed(sites):
        for edit in readings(grammar, move.rule, a, b, lemma.conclusion if lemma else None):
            signature = outer.over(edit.signature)
            projected = signature.project(edit.relation)
            joined = join(so_far, projected)
            if joined not in (Rel.INDEPENDENT, Rel.REVERSE, Rel.COVER):
                assumed = (*filter(None, [edit.assumption]), *signature.assumes(edit.relation))
                return Step(move.rule, move.before, move.after, edit, signature, projected, joined, assumed, lemma)
    return None


def _is_outdated(clause: Node, lemma: Node) -> bool:
    """Whether a clause is about some past date, and the lemma says only what somebody is now."""
    dated = clause.tense == "past" and any(map(times.is_date, clause.children))
    return dated and lemma.tense == "present" and instances.is_individual(lemma.children[0])


def _replay(
    grammar: Grammar, plan: Plan, where: str, normal_form: Callable[[Tree], Node], supposed: tuple[Node, ...] = ()
) -> Derivation:
    def supporting(below: Plan, name: str, granted: tuple[Node, ...] = ()) -> Derivation:
        derivation = _replay(grammar, below, f"{where}{name}, ", normal_form, supposed + granted)
        if derivation.relation not in ENTAILING:
            raise ProofError(f"{where}{name} does not prove its conclusion", _MEND)
        return derivation

    antecedent = (supposition(plan.start) or ())[:1] if plan.rule == SUPPOSITION else ()
    parts = tuple(supporting(part, f"part {number}", antecedent) for number, part in enumerate(plan.parts, 1))
    if plan.premise:
        if plan.rule != PREMISE or normal_form(plan.premise.tree) != plan.start:
            raise ProofError(f'{where}the start is not what the premise "{plan.premise.text}" says', _MEND)
    elif plan.rule == SUPPOSED:
        if plan.start not in supposed:
            raise ProofError(f'{where}nothing supposes "{sentence(plan.start)}"', _MEND)
    elif plan.rule not in RULES or not RULES[plan.rule](grammar, [part.conclusion for part in parts], plan.start):
        raise ProofError(f'{where}the rule "{plan.rule}" does not give "{sentence(plan.start)}"', _MEND)
    steps: list[Step] = []
    state, relation = plan.start, Rel.EQUIVALENT
    for number, move in enumerate(plan.moves, 1):
        lemma = supporting(move.lemma, f"step {number}, lemma") if move.lemma else None
        step = _step(grammar, move, lemma, relation) if move.before == state else None
        if step is None:
            ends = f'from "{sentence(state)}" to "{sentence(move.after)}"'
            raise ProofError(f'{where}step {number}: "{move.rule}" does not lead {ends}', _MEND)
        steps.append(step)
        state, relation = step.after, step.joined
    return Derivation(plan.rule, plan.start, plan.premise, parts, tuple(steps))


def verify(grammar: Grammar, plan: Plan, hypothesis: Tree, normal_form: Callable[[Tree], Node] | None = None) -> Proof:
    """The proof that a plan amounts to. ``normal_form`` may be a cache of ``normalise``."""
    normal_form = normal_form or (lambda tree: normalise(tree, grammar))
    proof = Proof(hypothesis, _replay(grammar, plan, "", normal_form))
    if proof.derivation.conclusion != normal_form(hypothesis):
        raise ProofError(f'the last step does not reach the hypothesis "{hypothesis.text}"', _MEND)
    if not proof.premises:
        raise ProofError("the proof cites no premise", _MEND)
    given = [derivation.start for derivation in proof.derivation.walk() if derivation.premise]
    if proof.relation in ENTAILING and (plural := multiplied(grammar, given, normal_form(hypothesis))):
        raise ProofError(f'the premises tell of one thing where the hypothesis has "{plural.form}"', _MEND)
    return proof


def check(data: dict[str, Any], lexicon: Lexicon) -> Proof:
    """Replay a proof from its JSON. Raise ``ProofError`` at the first step that fails or says other than it does."""
    try:
        if data["format"] > FORMAT:
            raise ProofError(
                f"the proof has format {data['format']}, and this release reads {FORMAT}", "Upgrade NaturalLI."
            )
        proof = verify(grammar_of(lexicon), _read_plan(data["derivation"]), _read_tree(data["hypothesis"]))
        proof = replace(proof, original=data["original"])
        replayed = proof.to_dict()
        _compare(data["derivation"], replayed.pop("derivation"), "")
        _compare(data, replayed, "")
    except (KeyError, IndexError, TypeError, ValueError, AttributeError, RecursionError) as error:
        cause = f"this is not a whole proof ({type(error).__name__}: {error})"
        raise ProofError(cause, "Give a proof as --json printed it.") from error
    return proof


def _read_tree(data: dict[str, Any]) -> Tree:
    tree = Tree.from_dict(data)
    roots = [word for word in tree.words if word.head == ROOT]
    if len(roots) != 1 or any(word.head < ROOT for word in tree.words) or len(tree.span(tree.root)) != len(tree.words):
        raise ProofError(f'the words of "{tree.text}" do not form a tree', _MEND)
    if _letters("".join(word.form for word in tree.words)) != _letters(tree.text):
        raise ProofError(f'the tree is not that of "{tree.text}"', _MEND)
    return tree


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _read_plan(data: dict[str, Any]) -> Plan:
    start = state = Node.from_list(data["start"])
    moves = []
    for step in data["steps"]:
        before = Node.from_list(step["before"]) if "before" in step else state
        state = Node.from_list(step["after"])
        moves.append(Move(step["rule"], before, state, _read_plan(step["lemma"]) if "lemma" in step else None))
    premise = None
    if data["rule"] == PREMISE:
        premise = Premise(_read_tree(data["tree"]), data["source"], data["id"], data["original"])
    return Plan(data["rule"], start, premise, tuple(map(_read_plan, data.get("parts", ()))), tuple(moves))


def _compare(given: dict[str, Any], replayed: dict[str, Any], where: str) -> None:
    """Fail where the proof says something other than its replay does."""
    for key, value in replayed.items():
        if key in ("steps", "parts"):
            for number, pair in enumerate(zip(given[key], value, strict=True), 1):
                _compare(*pair, f"{where}{key[:-1]} {number}: ")
        elif key == "lemma":
            _compare(given[key], value, f"{where}lemma, ")
        elif given[key] != value:
            raise ProofError(f"{where}{key} is given as {given[key]!r}, but is {value!r}", _MEND)
