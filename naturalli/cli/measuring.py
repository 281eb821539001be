"""The commands for scores and weights: evaluate, train and download."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import naturalli
from naturalli.cli import options as shared
from naturalli.cli.messages import progress
from naturalli.cli.output import Output

_TASK = shared.one_of("exam", "entailment", "tables")


def evaluate(
    data: Annotated[
        list[str],
        Argument(metavar="DATA...", help="Files, or the exams regents4, regents8, arc-easy, arc-challenge and sample."),
    ],
    task: Annotated[
        str | None,
        Option(
            metavar="NAME",
            callback=_TASK,
            help="exam, entailment or tables. Default: entailment for a file of such problems, else exam.",
        ),
    ] = None,
    index: shared.Index = None,
    system: Annotated[
        list[str] | None, Option(metavar="NAME", help="A system, or all for the paper's table. May be repeated.")
    ] = None,
    split: Annotated[
        str | None, Option(metavar="NAME", help="train, dev or test. Default: an exam's test split, TabFact's dev.")
    ] = None,
    per_question: Annotated[bool, Option("--per-question", help="Give each item's result too.")] = False,
    plot: Annotated[
        Path | None,
        Option(metavar="FILE", callback=shared.new_file(".png", ".svg", ".pdf"), help="Chart an exam's systems."),
    ] = None,
    as_json: shared.Json = False,
    html: shared.Html = None,
    strict: shared.Strict = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    model: shared.Model = None,
    reader: shared.Reader = None,
    without: shared.Without = None,
    cost: shared.Cost = None,
    limit: shared.Limit = None,
) -> None:
    """Measure accuracy on labelled data.

    --html writes a page on which to browse the misses. A problem of an .examples file passes or fails, and a failure
    exits with 3.
    """
    from naturalli.api.evaluation import task_of
    from naturalli.formats.text import name_of, suffix_of
    from naturalli.render.scores import misses_picture, scores_picture

    tasks = [task or task_of(name) for name in data]
    if plot and tasks != ["exam"]:
        raise typer.BadParameter("it charts one exam.", param_hint="--plot")
    if system and "entailment" in tasks:
        raise typer.BadParameter("entailment has one system.", param_hint="--system")
    options = shared.logic(parser, lexicon, strict, without, cost, limit)
    output = Output("Evaluation", as_json, html, gate="failed")
    for name, its_task in zip(data, tasks, strict=True):
        scores = naturalli.evaluate(
            name,
            its_task,
            index=index,
            system=system or "best",
            split=split,
            on_error=lambda error: output.show([error]),
            progress=progress,
            model=model,
            reader=reader,
            **options,
        )
        is_suite = its_task == "entailment" and suffix_of(name) == ".examples"
        about = {"task": its_task, "data": name_of(name)}
        rows = [about | score.to_dict(per_question or is_suite) for score in scores]
        if its_task == "tables":
            rows = [row | {"system": its_system} for row, its_system in zip(rows, system or ["best"], strict=True)]
        output.emit(rows, partial(scores_picture, rows))
        if html:
            output.add_to_page(misses_picture([score.to_dict(True) for score in scores]))
        if is_suite:
            output.failures += rows[0]["total"] - rows[0]["right"]
        if plot:
            from naturalli.qa import plots

            plots.plot(scores, plot)
    output.finish()


def train(
    data: Annotated[
        list[str], Argument(metavar="DATA...", help="Questions with keys, labelled pairs, or TabFact's folder.")
    ],
    out: Annotated[Path, Option("--out", "-o", metavar="DIR", help="Where to write the weights, for --model.")],
    task: Annotated[str, Option(metavar="NAME", callback=_TASK, help="exam, entailment or tables.")] = "exam",
    pairs: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Labelled pairs to use beside an exam. May be repeated.")
    ] = None,
    index: shared.Index = None,
    setting: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="A setting of --task tables, such as seed=1 or network=true."),
    ] = None,
    as_json: shared.Json = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    without: shared.Without = None,
    cost: shared.Cost = None,
    limit: shared.Limit = None,
) -> None:
    """Fit weights on your own labelled data."""
    options = shared.logic(parser, lexicon, False, without, cost, limit)
    if setting and task != "tables":
        raise typer.BadParameter("it is for --task tables.", param_hint="--set")
    settings = dict(item.partition("=")[::2] for item in setting or ())
    summary = naturalli.train(
        data, out, task, pairs=pairs or (), index=index, table_settings=settings, progress=progress, **options
    )
    _report(summary, as_json)


def download(
    exams: Annotated[list[str] | None, Argument(metavar="[EXAM]...", help="Public exams to fetch as well.")] = None,
    parser: shared.Parser = "spacy",
    as_json: shared.Json = False,
) -> None:
    """Fetch the models now, to work offline later."""
    _report(naturalli.download(exams or (), parser=parser, progress=progress), as_json)


def _report(summary: dict[str, Any], as_json: bool) -> None:
    from naturalli.render.summaries import fields_picture

    Output("", as_json).emit([summary], partial(fields_picture, summary))
