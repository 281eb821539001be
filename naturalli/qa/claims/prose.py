"""Parses running text, be it the claims or the context that they bring, and resolves its pronouns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from naturalli.errors import InputError, LimitError
from naturalli.formats.claims import split_claims
from naturalli.formats.records import Claim, Skipped
from naturalli.search.store import Sentence
from naturalli.syntax.parser import Parser, fits
from naturalli.syntax.pronouns import resolve
from naturalli.syntax.sentences import split
from naturalli.syntax.tree import Tree


def sentences_of(claim: Claim) -> list[Claim]:
    """The claim itself, or each of its sentences with its offsets in it. Questions among them are left out."""
    if claim.offsets or len(split(claim.text)) < 2:
        return [claim]
    items = list(split_claims(claim.text, split))
    _refuse_too_long(items, "claim")
    found = [item for item in items if isinstance(item, Claim)]
    return [replace(item, id=claim.id, context=claim.context) for item in found] or [claim]


def parsed(claims: Sequence[Claim], parser: Parser) -> list[Tree]:
    """Each claim's tree. Where a pronoun clearly stands for the subject before it, the tree has that subject."""
    trees = parser.parse([claim.text for claim in claims])
    starts = [at for at, claim in enumerate(claims) if not (at and claim.continues)]
    rewritten = {
        at: text
        for start, end in pairwise([*starts, len(claims)])
        if end - start > 1
        for at, text in enumerate(resolve(trees[start:end]), start)
        if text and fits(text)
    }
    for at, tree in zip(rewritten, parser.parse(list(rewritten.values())), strict=True):
        trees[at] = tree
    return trees


def context_sentences(contexts: Sequence[tuple[str, ...]], parser: Parser) -> list[list[Sentence]]:
    """The sentences of each context, whose texts are prose or Markdown. All are parsed in one batch."""
    stated = [_stated(texts) for texts in contexts]
    trees = iter(parsed([claim for own in stated for claim, _ in own], parser))
    return [
        [
            Sentence(id_, tree.text, tree, source, claim.headings, None if tree.text == claim.text else claim.text)
            for id_, ((claim, source), tree) in enumerate(zip(own, trees, strict=False))
        ]
        for own in stated
    ]


def _stated(texts: Sequence[str]) -> list[tuple[Claim, str]]:
    """What a context asserts, sentence by sentence, each with its source."""
    found = []
    for number, text in enumerate(texts, 1):
        name = f"context {number}" if len(texts) > 1 else "context"
        items = list(split_claims(text, split, name))
        _refuse_too_long(items, "context")
        found += [(item, f"{name}:{item.line}") for item in items if isinstance(item, Claim)]
    if not found:
        raise InputError("the context states nothing to check against", "Write it in sentences, or leave it out.")
    return found


def _refuse_too_long(items: Sequence[Claim | Skipped], whole: str) -> None:
    for item in items:
        if isinstance(item, Skipped) and item.reason == "too long":
            cause = f'the sentence of the {whole} that begins "{item.text[:40]}" is too long'
            raise LimitError(cause, "Split it into shorter sentences.")
