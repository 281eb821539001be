"""Parses running text, be it the claims or the context that they bring, and resolves its pronouns."""

from collections.abc import Sequence
from itertools import pairwise

from naturalli.errors import InputError, LimitError
from naturalli.formats.claims import split_claims
from naturalli.formats.records import Claim
from naturalli.search.store import Sentence
from naturalli.syntax.parser import Parser, fits
from naturalli.syntax.pronouns import resolve
from naturalli.syntax.sentences import split
from naturalli.syntax.tree import Tree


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
        for item in split_claims(text, split, name):
            if isinstance(item, Claim):
                found.append((item, f"{name}:{item.line}"))
            elif item.reason == "too long":
                cause = f'the sentence of the context that begins "{item.text[:40]}" is too long'
                raise LimitError(cause, "Split it into shorter sentences.")
    if not found:
        raise InputError("the context states nothing to check against", "Write it in sentences, or leave it out.")
    return found
