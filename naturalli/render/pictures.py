"""Chooses the picture for a result, by a field that only its kind has."""

from collections.abc import Callable

from naturalli.render import answers, proofs, scores, summaries, tables
from naturalli.render.blocks import Block, Data


def _choice(choice: Data) -> list[Block]:
    return [answers.candidate(choice["text"], choice, True)]


def _score(score: Data) -> list[Block]:
    return scores.scores_picture([score])


_PICTURES: dict[str, Callable[[Data], list[Block]]] = {
    "accuracy": _score,
    "derivation": proofs.proof_blocks,
    "choices": answers.answer_picture,
    "answers": answers.open_answer_picture,
    "claim": answers.claim_picture,
    "hypothesis": answers.entailment_picture,
    "marked": answers.polarity_picture,
    "valid": answers.check_picture,
    "findings": answers.review_picture,
    "program": tables.verification_picture,
    "verdict": _choice,
    "duplicates": summaries.change_picture,
    "recipe": summaries.index_picture,
}


def picture(result: Data) -> list[Block]:
    """The blocks that show a result's ``to_dict()``."""
    return next((draw for field, draw in _PICTURES.items() if field in result), summaries.fields_picture)(result)
