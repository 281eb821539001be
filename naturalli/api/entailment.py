"""Whether a hypothesis follows from given premises, and the polarity of a sentence's words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from naturalli.api.batches import Batch, only, records, results
from naturalli.api.options import Engine, Options
from naturalli.api.texts import texts_of
from naturalli.errors import InputError
from naturalli.formats.pairs import pair_from, read_pairs
from naturalli.formats.records import Claim, Id, Pair
from naturalli.logic.polarity import marks
from naturalli.qa.results import Evidence
from naturalli.render import Drawn
from naturalli.render.proofs import ARROWS
from naturalli.search.store import Sentence
from naturalli.syntax import Parser, Tree
from naturalli.syntax.parser import fits
from naturalli.syntax.pronouns import resolve_problem
from naturalli.syntax.sentences import split

if TYPE_CHECKING:
    from naturalli.logic.proof import Proof
    from naturalli.search.prover import Outcome


@dataclass(frozen=True, repr=False)
class Entailment(Drawn):
    """The judgement of one hypothesis against its premises."""

    id: Id
    premises: tuple[str, ...]
    hypothesis: str
    outcome: "Outcome"
    knowledge_base: str = "the premises"

    @property
    def label(self) -> str:
        """``entailment``, ``contradiction`` or ``neutral``."""
        return self.outcome.label

    @property
    def strict(self) -> bool:
        """Whether there is a proof and it has no plausible step."""
        return self.outcome.strict

    @property
    def proof(self) -> "Proof | None":
        return self.outcome.proof

    @property
    def reason(self) -> str:
        """Why the label is ``neutral``."""
        return self.outcome.reason

    def __repr__(self) -> str:
        return f"<Entailment {self.label}{', plausible' * bool(self.proof and not self.strict)}: {self.hypothesis!r}>"

    def to_dict(self) -> dict[str, Any]:
        given = {"premises": list(self.premises), "hypothesis": self.hypothesis, "knowledge_base": self.knowledge_base}
        evidence = [Evidence.of(sentence).to_dict() for sentence in self.outcome.premises]
        return {"id": self.id, **given, "reason": None, **self.outcome.to_dict(), "evidence": evidence}


@dataclass(frozen=True, repr=False)
class Polarity(Drawn):
    """A sentence's words, each with its polarity: ``up``, ``down`` or ``none``."""

    id: Id
    tree: Tree
    marks: list[tuple[str, str]]

    def __str__(self) -> str:
        return " ".join(word + ARROWS[polarity] * any(map(str.isalnum, word)) for word, polarity in self.marks)

    def __repr__(self) -> str:
        return f"<Polarity {self}>"

    def to_dict(self) -> dict[str, Any]:
        words = [{"word": word, "polarity": polarity} for word, polarity in self.marks]
        return {
            "id": self.id,
            "sentence": self.tree.text,
            "marked": str(self),
            "words": words,
            "tree": self.tree.to_dict(),
        }


def entail(premises: str | Iterable[str], hypothesis: str, **options: Unpack[Options]) -> Entailment:
    """Prove or refute the hypothesis from one or more premises. A premise may be a paragraph."""
    return only(entail_batch([(premises, hypothesis)], **options))


def entail_batch(pairs: Batch, **options: Unpack[Options]) -> list[Entailment | InputError]:
    """``entail`` for a file, for ``(premises, hypothesis)`` tuples, or for dicts with those keys."""
    return results(partial(judge, Engine(**options)), pairs_of(pairs, scored=False))


def polarity(sentence: str, **options: Unpack[Options]) -> Polarity:
    """Mark each word by whether it may become more general (up), more specific (down) or neither."""
    return only(polarity_batch([sentence], **options))


def polarity_batch(sentences: Batch, **options: Unpack[Options]) -> list[Polarity | InputError]:
    """``polarity`` for a list of sentences, or a file of them."""
    engine = Engine(**options)

    def mark(texts: Sequence[Claim]) -> list[Polarity]:
        trees = engine.parser.parse([text.text for text in texts])
        return [Polarity(text.id, tree, marks(tree, engine.lexicon)) for text, tree in zip(texts, trees, strict=True)]

    return results(mark, texts_of(sentences, "sentence"))


def pairs_of(pairs: Batch, scored: bool = True) -> Iterable[Pair | InputError]:
    """The problems of a file, or of tuples or dicts. Their labels matter only if they are to be ``scored``."""
    return records(pairs, partial(read_pairs, scored=scored), partial(_pair, scored=scored))


def judge(engine: Engine, pairs: Sequence[Pair]) -> list[Entailment]:
    """Parse all the sentences of the pairs at once, then search each pair's premises."""
    passages = [_sentences(pair) for pair in pairs]
    texts = [*(text for passage in passages for text, _ in passage), *(pair.hypothesis for pair in pairs)]
    trees = dict(zip(texts, engine.parser.parse(texts), strict=True))
    premises = [
        [Sentence(number, text, trees[text], source) for number, (text, source) in enumerate(passage)]
        for passage in passages
    ]
    problems = [[*(s.tree for s in own), trees[pair.hypothesis]] for own, pair in zip(premises, pairs, strict=True)]
    judged = []
    for pair, given, (*stated, hypothesis) in zip(pairs, premises, _resolved(engine.parser, problems), strict=True):
        sentences = [
            old if tree is old.tree else replace(old, text=tree.text, tree=tree, original=old.text)
            for old, tree in zip(given, stated, strict=True)
        ]
        outcome = engine.prover.entail(given, trees[pair.hypothesis])
        rewritten = sentences != given or hypothesis is not trees[pair.hypothesis]
        if rewritten and not engine.settings.strict:
            outcome = _better(outcome, _assuming(engine.prover.entail(sentences, hypothesis), pair.hypothesis))
        if not (outcome.proof or outcome.conflict) and len(split(pair.hypothesis)) > 1:
            outcome = replace(outcome, reason="The hypothesis has several sentences. Give one at a time.")
        judged.append(Entailment(pair.id, pair.premises, pair.hypothesis, outcome))
    return judged


def _assuming(outcome: "Outcome", written: str) -> "Outcome":
    """The outcome, with proofs that say how the hypothesis was written if they are of another wording."""

    def mark(proof: "Proof") -> "Proof":
        return proof if proof.hypothesis.text == written else replace(proof, original=written)

    conflict = outcome.conflict and (mark(outcome.conflict[0]), mark(outcome.conflict[1]))
    return replace(outcome, proof=outcome.proof and mark(outcome.proof), conflict=conflict)


def _better(literal: "Outcome", resolved: "Outcome") -> "Outcome":
    """Sentences that share a pronoun may give a proof as they are written, which assumes nothing about it."""
    if resolved.proof:
        return literal if literal.strict and literal.label == resolved.label else resolved
    return literal if literal.proof and not resolved.conflict else resolved


def _pair(item: object, position: int, scored: bool) -> Pair:
    if isinstance(item, Pair):
        return item
    if isinstance(item, tuple | list) and len(item) == 2:
        premises = list(item[0]) if isinstance(item[0], Iterable) and not isinstance(item[0], str) else item[0]
        item = {"premises": premises, "hypothesis": item[1]}
    return pair_from(item, str(position), scored=scored)


def _sentences(pair: Pair) -> list[tuple[str, str]]:
    """Each sentence of the premises, and what a proof calls its source."""
    if not pair.premises:
        raise InputError("there is no premise", "Give one, or check the claim with naturalli prove.")
    if not any(map(str.isalnum, pair.hypothesis)):
        raise InputError("the hypothesis has no words", "Write it as a sentence.")
    numbered = enumerate(pair.premises, 1)
    return [(text[start:end], f"premise {number}") for number, text in numbered for start, end in split(text)]


def _resolved(parser: Parser, passages: list[list[Tree]]) -> list[list[Tree]]:
    """Each problem's premises and hypothesis, where each sentence with a clear pronoun or ellipsis is rewritten."""
    rewritten = {
        (number, position): text
        for number, trees in enumerate(passages)
        for position, text in enumerate(resolve_problem(trees[:-1], trees[-1]))
        if text and fits(text)
    }
    new = dict(zip(rewritten, parser.parse(list(rewritten.values())), strict=True))
    return [[new.get((number, at), tree) for at, tree in enumerate(trees)] for number, trees in enumerate(passages)]
