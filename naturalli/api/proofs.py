"""Replaying stored proofs, and confirming what they cite."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from naturalli.errors import InputError
from naturalli.formats.jsonl import Record, read_json
from naturalli.formats.text import Source, name_of
from naturalli.lexicon import load
from naturalli.logic import checker
from naturalli.logic.checker import ProofError
from naturalli.logic.proof import Premise, Proof
from naturalli.render import Drawn
from naturalli.syntax import Tree, load_parser
from naturalli.syntax.carry import carry_over
from naturalli.syntax.parser import fits
from naturalli.syntax.pronouns import may_resolve, resolve_problem
from naturalli.syntax.sentences import split

if TYPE_CHECKING:
    from naturalli.api.knowledge import KnowledgeBase
    from naturalli.index import Index

_LABELS = {
    "entailment": "entailment",
    "contradiction": "contradiction",
    "proved": "entailment",
    "refuted": "contradiction",
}
_CANDIDATES = 50


@dataclass(frozen=True, repr=False)
class Check(Drawn):
    """The outcome of replaying one proof."""

    place: str
    """Where the proof was stored, such as ``proofs.jsonl:3``."""
    proof: Proof | None = None
    error: str | None = None
    """The first step that fails, or the first premise that is not confirmed."""
    knowledge_base: str | None = None
    """What the premises were confirmed against, if anything."""

    @property
    def valid(self) -> bool:
        return self.error is None

    @property
    def confirmed(self) -> bool:
        """Whether each premise stands in the knowledge base, with the parse that the proof uses."""
        return self.valid and self.knowledge_base is not None

    def __repr__(self) -> str:
        return f"<Check {self.error or ('valid' if self.confirmed else 'valid, premises unconfirmed')}>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "place": self.place,
            "valid": self.valid,
            "confirmed": self.confirmed,
            "error": self.error,
            "knowledge_base": self.knowledge_base,
            "proof": self.proof.to_dict() if self.proof else None,
        }


def check(
    proofs: Any,
    *,
    index: "KnowledgeBase | Source | None" = None,
    lexicon: Source | Iterable[Source] = (),
    strict: bool = False,
) -> list[Check | InputError]:
    """Replay each proof in a file, a result, a proof, or a list of them, as objects or as JSON.

    A result must also say what its proof shows. With ``index``, each premise must stand in that knowledge base.
    """
    if isinstance(index, str | os.PathLike):
        from naturalli.api.knowledge import KnowledgeBase

        index = KnowledgeBase(index)
    file = name_of(proofs) if isinstance(proofs, str | os.PathLike) else None
    words = load(lexicon)
    checks: list[Check | InputError] = []
    for record in read_json(proofs) if file else _records(proofs):
        if isinstance(record, InputError):
            checks.append(record)
            continue
        place = f"{file}:{record.line}" if file else str(record.line)
        for stored, result in _proofs_in(record.value):
            try:
                if not isinstance(stored, dict):
                    raise ProofError("the result claims a proof and has none")
                proof = checker.check(stored, words)
                _match(proof, result)
                if strict and not proof.strict:
                    raise ProofError(f"the proof is not strict: it assumes that {proof.assumptions[0]}")
                if index is not None:
                    for premise in proof.premises:
                        _confirm(premise, proof.hypothesis, index.index)
                checks.append(Check(place, proof, knowledge_base=None if index is None else index.name))
            except ProofError as error:
                checks.append(Check(place, error=str(error)))
    if not checks:
        raise InputError("there is no proof to check", "Give proofs as --json printed them.", file=file)
    return checks


def _records(proofs: Any) -> Iterator[Record]:
    items = proofs if isinstance(proofs, Iterable) and not isinstance(proofs, Mapping) else [proofs]
    for position, item in enumerate(items, 1):
        yield Record(position, item.to_dict() if hasattr(item, "to_dict") else item)


def _proofs_in(value: Any) -> Iterator[tuple[Any, Mapping[str, Any]]]:
    """Each proof in a JSON value, with the result whose ``proof`` it is, if there is one."""
    if isinstance(value, Mapping) and (value.keys() >= {"format", "relation"} or "derivation" in value):
        yield value, {}
    elif isinstance(value, Mapping):
        if value.get("proof") is not None or (_claimed(value) and "program" not in value):
            yield value.get("proof"), value
        yield from _proofs_in([inner for name, inner in value.items() if name != "proof"])
    elif isinstance(value, list):
        for inner in value:
            yield from _proofs_in(inner)


def _claimed(result: Mapping[str, Any]) -> set[str]:
    """The labels that a result's label and verdict need a proof of."""
    return {_LABELS[said] for name in ("label", "verdict") if (said := str(result.get(name))) in _LABELS}


def _match(proof: Proof, result: Mapping[str, Any]) -> None:
    """Fail if the result says other than its proof shows."""
    if _claimed(result) - {proof.label}:
        raise ProofError(f"the proof shows {proof.label}, and the result says otherwise")
    if result.get("strict") and not proof.strict:
        raise ProofError("the result is called strict, and its proof has assumptions")
    text, written = proof.hypothesis.text, proof.original or proof.hypothesis.text
    for name, proved in (("statement", text), ("hypothesis", written), ("claim", written)):
        if name in result and result[name] != proved:
            raise ProofError(f'the proof is of "{proved}", not of "{result[name]}"')
    given = result.get("premises") if "hypothesis" in result else None
    passages = map(str, given) if isinstance(given, list) else ()
    sentences = [passage[start:end] for passage in passages for start, end in split(passage)]
    filled = "hypothesis" in result and (proof.original or any(premise.original for premise in proof.premises))
    *stated, claimed = _readings([*sentences, written]) if filled else [None]
    # A claim may lean on the prose before it, which its result does not hold. Its reading stays a stated assumption.
    if proof.original and not (text == claimed if "hypothesis" in result else may_resolve([written])):
        raise ProofError(f'"{text}" is no reading of "{written}"')
    for premise in proof.premises if given else ():
        if (premise.original or premise.text) not in sentences:
            raise ProofError(f'the proof cites "{premise.original or premise.text}", which is not among the premises')
        if premise.original and (premise.original, premise.text) not in zip(sentences, stated, strict=False):
            raise ProofError(f'"{premise.text}" is no reading of "{premise.original}"')


def _readings(sentences: list[str]) -> list[str | None]:
    """Premises and then a hypothesis, as ``entail`` fills in their pronouns and ellipses."""
    if not all(map(fits, sentences)):
        return [None]
    *premises, hypothesis = load_parser().parse(sentences)
    return resolve_problem(premises, hypothesis)


def _confirm(premise: Premise, hypothesis: Tree, index: "Index") -> None:
    """Find the premise by its words, since ids change as an index does."""
    from naturalli.index.analysis import terms
    from naturalli.index.base import Query

    wanted = terms(premise.text)
    (hits,) = index.search([Query(wanted, [[term] for term in dict.fromkeys(wanted)])], _CANDIDATES)
    found = [sentence for sentence in index.sentences(hits.ids.tolist()) if sentence.text == premise.text]
    trees = [sentence.tree for sentence in found if sentence.original == premise.original]
    if not trees:
        raise ProofError(f'the premise "{premise.original or premise.text}" is not in {index.name}')
    if premise.tree not in trees + [carried for tree in trees for carried, _ in carry_over(tree, hypothesis)]:
        raise ProofError(f'{index.name} has another parse of the premise "{premise.text}"', "Prove the claim again.")
