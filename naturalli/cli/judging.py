"""The commands that need no knowledge base: entail, verify, polarity and check."""

import sys
from functools import partial
from typing import Annotated

import typer
from typer import Argument, Option

import naturalli
from naturalli.cli import options as shared
from naturalli.cli.messages import FAILED, progress
from naturalli.cli.output import Output


def entail(
    hypothesis: Annotated[str | None, Argument(metavar="HYPOTHESIS", help="The sentence to prove or refute.")] = None,
    premise: Annotated[
        list[str] | None, Option("--premise", "-p", metavar="TEXT", help="A premise. May be repeated.")
    ] = None,
    file: Annotated[
        str | None,
        Option("--file", "-f", metavar="FILE", help="Problems as JSONL, CSV or XML; - is standard input."),
    ] = None,
    fail_unless: Annotated[
        str | None,
        Option(
            metavar="LABEL",
            callback=shared.one_of("entailment", "contradiction", "neutral"),
            help="Exit with 3 unless every label is this one: entailment, contradiction or neutral.",
        ),
    ] = None,
    as_json: shared.Json = False,
    html: shared.Html = None,
    arcs: shared.Arcs = False,
    strict: shared.Strict = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    without: shared.Without = None,
    cost: shared.Cost = None,
    limit: shared.Limit = None,
    workers: shared.Workers = None,
) -> None:
    """Prove or refute a hypothesis from premises."""
    from naturalli.cli.batches import streamed
    from naturalli.formats.pairs import read_pairs

    shared.either(hypothesis or premise or None, file, "premises (-p) and a hypothesis")
    if file is None and not (premise and hypothesis):
        raise typer.BadParameter("give at least one premise (-p) and a hypothesis.")
    options = shared.logic(parser, lexicon, strict, without, cost, limit)
    output = Output("Entailment", as_json, html, arcs)
    if fail_unless:
        output.passes = lambda result: result["label"] == fail_unless
    if file is None:
        output.finish([naturalli.entail(premise or (), hypothesis or "", **options)])
    else:
        pairs = read_pairs(file, scored=False)
        output.finish(streamed(partial(naturalli.entail_batch, **options), pairs, file, workers))


def verify(
    table: Annotated[str | None, Argument(metavar="TABLE", help="A CSV, TSV or xlsx file.")] = None,
    statements: Annotated[list[str] | None, Argument(metavar="STATEMENT...", help="What to check.")] = None,
    file: Annotated[
        str | None,
        Option(
            "--file",
            "-f",
            metavar="FILE",
            help="With a TABLE, statements, one a line; without, JSONL records. - is standard input.",
        ),
    ] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="A workbook's sheet. Default: the best match.")] = None,
    caption: Annotated[str | None, Option(metavar="TEXT", help="What the table is about.")] = None,
    fail_unless: Annotated[
        str | None,
        Option(
            metavar="LABEL",
            callback=shared.one_of("supported", "refuted"),
            help="Exit with 3 unless every label is this one: supported or refuted.",
        ),
    ] = None,
    as_json: shared.Json = False,
    html: shared.Html = None,
    csv: shared.Csv = None,
    everything: Annotated[bool, Option("--all", help="Show the steps of an unknown statement's reading too.")] = False,
    system: Annotated[
        str, Option(metavar="NAME", help="best, programs, network, ranking, voting or weighted-voting.")
    ] = "best",
    model: shared.Model = None,
    workers: shared.Workers = None,
) -> None:
    """Check statements against a table."""
    from naturalli.api.texts import read_texts
    from naturalli.cli.batches import streamed
    from naturalli.formats.table_claims import read_table_claims

    shared.either(statements or None, file, "a table and a statement")
    shared.spare([table, file], html=html, csv=csv)
    output = Output("Statements", as_json, html, everything=everything, csv=csv)
    if fail_unless:
        output.passes = lambda result: result["label"] == fail_unless
    batch = partial(naturalli.verify_batch, table=table, sheet=sheet, caption=caption, system=system, model=model)
    if file is None:
        output.finish(batch(statements or ()))
    else:
        records = read_texts(file, "statement") if table else read_table_claims(file)
        size = sys.maxsize if table == "-" else None  # each chunk reads the table
        output.finish(streamed(batch, records, file, workers, size))


def polarity(
    sentences: Annotated[list[str] | None, Argument(metavar="SENTENCE...", help="The sentences to mark.")] = None,
    file: Annotated[
        str | None, Option("--file", "-f", metavar="FILE", help="Sentences, one a line; - is standard input.")
    ] = None,
    as_json: shared.Json = False,
    html: shared.Html = None,
    arcs: shared.Arcs = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    workers: shared.Workers = None,
) -> None:
    """Mark each word ↑, ↓ or =.

    A sentence stays true if a word marked ↑ is made more general, or a word marked ↓ more specific.
    """
    from naturalli.api.texts import read_texts
    from naturalli.cli.batches import streamed

    shared.either(sentences or None, file, "a sentence")
    batch = partial(naturalli.polarity_batch, **shared.logic(parser, lexicon))
    results = batch(sentences or ()) if file is None else streamed(batch, read_texts(file, "sentence"), file, workers)
    Output("Polarity", as_json, html, arcs).finish(results)


def check(
    file: Annotated[
        str, Argument(metavar="PROOFS", help="Proofs, or any command's --json output; - is standard input.")
    ],
    index: Annotated[
        str | None,
        Option("--index", "-i", metavar="INDEX", help="Confirm each premise against this knowledge base."),
    ] = None,
    guide: Annotated[bool, Option("--guide", help="Confirm each premise against the study guide.")] = False,
    as_json: shared.Json = False,
    html: shared.Html = None,
    everything: Annotated[bool, Option("--all", help="Show each proof.")] = False,
    strict: shared.Strict = False,
    lexicon: shared.Lexicon = None,
) -> None:
    """Replay stored proofs, and name the first bad step.

    Exits with 1 if a proof fails. Without --index or --guide, the premises are taken on trust.
    """
    if guide and index is not None:
        raise typer.BadParameter("give --index or --guide, not both.")
    base = naturalli.KnowledgeBase(index, progress=progress) if guide or index is not None else None
    checks = naturalli.check(file, index=base, lexicon=lexicon or (), strict=strict)
    Output("Proofs", as_json, html, everything=everything).finish(checks)
    if not all(getattr(result, "valid", False) for result in checks):
        raise typer.Exit(FAILED)
