"""The requests and replies of the JSON API. No field is ever opened as a file or a URL."""

from typing import Annotated, Any, Literal

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field

MAX_ITEMS = 200
"""Premises, or statements, in one request."""
MAX_PROSE = 200_000
"""Characters in a text of claims, or in their context."""

Sentence = Annotated[str, Field(max_length=10_000)]
Prose = Annotated[str, Field(max_length=MAX_PROSE)]
Verdict = Literal["proved", "refuted", "supported", "unsupported"]
Label = Literal["entailment", "contradiction", "neutral"]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Identified(Request):
    id: str | int | None = Field(None, description="Given back in the reply.")


class AnswerRequest(Identified):
    question: Sentence
    choices: list[Sentence] = Field(max_length=26)
    min_confidence: float | None = Field(None, ge=0, le=1)


class AskRequest(Identified):
    question: Sentence
    top: int | None = Field(None, ge=1, le=50)


class ProveRequest(Request):
    text: Prose = Field(description="A claim, or prose or Markdown to split into claims.")
    context: Prose | None = Field(None, description="Text to check against, in place of the knowledge base.")


class EntailRequest(Identified):
    premises: list[Sentence] = Field(max_length=MAX_ITEMS)
    hypothesis: Sentence


class PolarityRequest(Identified):
    sentence: Sentence


class Upload(Request):
    name: Sentence = Field(description="Only its suffix is used: .xlsx marks a workbook.")
    data: Base64Bytes = Field(description="The file's bytes, in base 64.")


class VerifyRequest(Request):
    """Give the table in one way: ``text``, ``file``, or ``header`` and ``rows``."""

    statements: list[Sentence] = Field(min_length=1, max_length=MAX_ITEMS)
    text: str | None = Field(None, description="The table itself, as CSV or as cells copied from a spreadsheet.")
    file: Upload | None = None
    sheet: Sentence | None = None
    header: list[str | int | float | None] | None = None
    rows: list[list[str | int | float | None]] | None = None
    caption: Sentence | None = None


class Reply(BaseModel):
    """The fields that keep their meaning in every release. Replies have further ones, as ``--json`` does."""

    model_config = ConfigDict(extra="allow")


class Evidence(Reply):
    text: str
    source: str


class Grounded(Reply):
    score: float
    evidence: list[Evidence]
    proof: dict[str, Any] | None


class Candidate(Grounded):
    text: str


class Choice(Candidate):
    label: str
    statement: str
    verdict: Verdict
    strict: bool


class AnswerReply(Reply):
    answer: str | None = Field(description="The chosen label, or null if it is withheld.")
    confidence: float
    choices: list[Choice]


class AskReply(Reply):
    answers: list[Candidate]


class EntailReply(Reply):
    label: Label
    strict: bool
    proof: dict[str, Any] | None


class Claim(Grounded):
    claim: str
    label: Label
    strict: bool
    verdict: Verdict


class ProveReply(Reply):
    results: list[Claim]
    skipped: list[dict[str, Any]]


class PolarityReply(Reply):
    marked: str


class Statement(Reply):
    label: Literal["supported", "refuted", "unknown"]
    probability: float
    program: str | None
    cells: list[Any]


class VerifyReply(Reply):
    results: list[Statement]


class Failure(BaseModel):
    error: str
