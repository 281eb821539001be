"""The commands that consult a knowledge base: answer, ask, prove and review."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

import naturalli
from naturalli.cli import options as shared
from naturalli.cli.messages import progress
from naturalli.cli.output import Output, save_csv

Quiz = Annotated[
    str, Argument(metavar="FILE", help="Questions as JSON, JSONL, CSV, xlsx or typed text; - is standard input.")
]
System = Annotated[str, Option(metavar="NAME", help="best, reader, or one of the paper's systems, such as solr.")]

_GATES = {"proved": ("proved",), "supported": ("proved", "supported"), "refuted": ("refuted",)}


def answer(
    file: Quiz,
    index: shared.Index = None,
    system: System = "best",
    min_confidence: Annotated[
        float, Option(metavar="P", min=0, max=1, help="Withhold an answer whose confidence is lower.")
    ] = 0.0,
    as_json: shared.Json = False,
    html: shared.Html = None,
    everything: shared.Everything = False,
    arcs: shared.Arcs = False,
    strict: shared.Strict = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    model: shared.Model = None,
    reader: shared.Reader = None,
    without: shared.Without = None,
    cost: shared.Cost = None,
    limit: shared.Limit = None,
    workers: shared.Workers = None,
) -> None:
    """Answer multiple-choice questions, with evidence and proofs."""
    from naturalli.cli.batches import streamed
    from naturalli.formats.questions import read_questions

    shared.spare([file, index], html=html)
    options = shared.logic(parser, lexicon, strict, without, cost, limit)
    base = naturalli.KnowledgeBase(index, model=model, reader=reader, progress=progress, **options)
    batch = partial(base.answer_batch, system=system, min_confidence=min_confidence)
    workers = 1 if system == "reader" else workers  # PyTorch uses the cores by itself
    answers = streamed(batch, read_questions(file, scored=False), file, workers)
    Output("Answers", as_json, html, arcs, everything).finish(answers)


def ask(
    question: Annotated[str | None, Argument(metavar="QUESTION", help="A question with no choices.")] = None,
    file: Annotated[
        str | None, Option("--file", "-f", metavar="FILE", help="Questions, one a line; - is standard input.")
    ] = None,
    index: shared.Index = None,
    top: Annotated[int, Option(metavar="N", min=1, help="The most answers to give.")] = 5,
    as_json: shared.Json = False,
    html: shared.Html = None,
    everything: shared.Everything = False,
    arcs: shared.Arcs = False,
    strict: shared.Strict = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    model: shared.Model = None,
    without: shared.Without = None,
    cost: shared.Cost = None,
    limit: shared.Limit = None,
    workers: shared.Workers = None,
) -> None:
    """Answer a question that has no choices."""
    from naturalli.api.texts import read_texts
    from naturalli.cli.batches import streamed

    shared.either(question, file, "a question")
    shared.spare([file, index], html=html)
    options = shared.logic(parser, lexicon, strict, without, cost, limit)
    base = naturalli.KnowledgeBase(index, model=model, progress=progress, **options)
    output = Output("Answers", as_json, html, arcs, everything)
    if file is None:
        output.finish([base.ask(question or "", top=top)])
    else:
        output.finish(streamed(partial(base.ask_batch, top=top), read_texts(file, "question"), file, workers))


def prove(
    text: Annotated[str | None, Argument(metavar="TEXT", help="A claim, or a paragraph of claims.")] = None,
    file: Annotated[
        str | None,
        Option(
            "--file", "-f", metavar="FILE", help="Claims as prose, a document, JSONL or a sheet; - is standard input."
        ),
    ] = None,
    index: shared.Index = None,
    fail_unless: Annotated[
        str | None,
        Option(
            metavar="VERDICT",
            callback=shared.one_of(*_GATES),
            help="Exit with 3 unless every claim is proved, supported (or proved), or refuted.",
        ),
    ] = None,
    as_json: shared.Json = False,
    html: shared.Html = None,
    csv: shared.Csv = None,
    everything: shared.Everything = False,
    arcs: shared.Arcs = False,
    strict: shared.Strict = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    model: shared.Model = None,
    without: shared.Without = None,
    cost: shared.Cost = None,
    limit: shared.Limit = None,
    workers: shared.Workers = None,
) -> None:
    """Check claims against a knowledge base."""
    from naturalli.api.knowledge import claims_of
    from naturalli.cli.batches import streamed
    from naturalli.formats.records import Skipped

    shared.either(text, file, "a claim")
    shared.spare([file, index], html=html, csv=csv)
    options = shared.logic(parser, lexicon, strict, without, cost, limit)
    base = naturalli.KnowledgeBase(index, model=model, progress=progress, **options)
    output = Output("Claims", as_json, html, arcs, everything, csv)
    if fail_unless:
        output.passes = lambda result: result["verdict"] in _GATES[fail_unless]
    file = "-" if text == "-" else file
    if file is None:
        claims = base.prove_text(text or "")
        output.name_skipped(claims.skipped)
        output.finish(claims)
    else:
        items = list(claims_of(file, index))
        output.name_skipped([item for item in items if isinstance(item, Skipped)])
        kept = (item for item in items if not isinstance(item, Skipped))
        output.finish(streamed(base.prove_batch, kept, file, workers))


def review(
    file: Quiz,
    index: shared.Index = None,
    system: System = "best",
    as_json: shared.Json = False,
    html: shared.Html = None,
    csv: shared.Csv = None,
    arcs: shared.Arcs = False,
    strict: shared.Strict = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    model: shared.Model = None,
    reader: shared.Reader = None,
) -> None:
    """Compare a quiz's answer key with the notes.

    Lists the questions on which the notes disagree with the key, and those that the notes do not cover.
    """
    shared.spare([file, index], html=html, csv=csv)
    options = shared.logic(parser, lexicon, strict)
    base = naturalli.KnowledgeBase(index, model=model, reader=reader, progress=progress, **options)
    errors: list[naturalli.InputError] = []
    found = base.review(file, system=system, on_error=errors.append)
    if csv:
        save_csv(found.to_csv(), csv)
    Output("Review", as_json, html, arcs).finish([*errors, found])
