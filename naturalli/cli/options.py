"""The options that several commands share."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

if TYPE_CHECKING:
    from naturalli.api.options import Options

EXTENSIONS = ("relational-entailment", "meronymy", "shortenings", "evaluation-function")


def one_of(*choices: str) -> Any:
    """A callback that accepts these values, in any case, for an option that is given once or repeated."""

    def check(value: str | list[str] | None) -> Any:
        if value is None or not isinstance(value, str):
            return value and [check(item) for item in value]
        if value.lower() not in choices:
            raise typer.BadParameter(f"{value!r} is not one of: {', '.join(choices)}.")
        return value.lower()

    return check


def new_file(*suffixes: str) -> Any:
    """A callback for a file to write. The suffix keeps a misplaced input file from being overwritten."""

    def check(path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise typer.BadParameter(f"{str(path)!r} has to end in {' or '.join(suffixes)}.")
        if path and not path.parent.is_dir():
            raise typer.BadParameter(f"there is no folder {str(path.parent)!r}.")
        return path

    return check


def _flag(name: str, text: str) -> Any:
    return Option(name, help=text)


Index = Annotated[
    str | None,
    Option(
        "--index",
        "-i",
        metavar="INDEX",
        help="The knowledge base: an index, a Solr URL, or a file or folder of notes. Default: the study guide.",
    ),
]
Model = Annotated[Path | None, Option(metavar="DIR", help="Weights from naturalli train, in place of those that ship.")]
Reader = Annotated[str | None, Option(metavar="NAME", help="The model or folder for --system reader.")]
Parser = Annotated[str, Option(metavar="NAME", help="spacy, trf, stanza or a model's folder.")]
Lexicon = Annotated[list[Path] | None, Option(metavar="FILE", help="Your own word relations. May be repeated.")]
Strict = Annotated[bool, _flag("--strict", "Refuse proofs that rest on an assumption.")]
Without = Annotated[
    list[str] | None,
    Option(metavar="PART", callback=one_of(*EXTENSIONS), help=f"Switch off one of: {', '.join(EXTENSIONS)}."),
]
Cost = Annotated[list[str] | None, Option(metavar="EDIT=N", help="The cost of a kind of edit. May be repeated.")]
MaxCost = Annotated[float | None, Option(metavar="N", min=0, help="The highest cost of a proof.")]
Json = Annotated[bool, _flag("--json", "Print one JSON object a line.")]
Html = Annotated[
    Path | None, Option(metavar="FILE", callback=new_file(".html", ".htm"), help="Also write the results as a page.")
]
Arcs = Annotated[bool, _flag("--arcs", "Show the dependency trees.")]
Everything = Annotated[bool, _flag("--all", "Show the evidence and proofs that are folded away.")]


def logic(
    parser: str,
    lexicon: Sequence[Path] | None,
    strict: bool = False,
    without: Sequence[str] | None = None,
    cost: Sequence[str] | None = None,
    max_cost: float | None = None,
) -> "Options":
    """The API's keyword arguments for these options."""
    from naturalli import Settings

    settings = Settings()
    changes: dict[str, Any] = {part.replace("-", "_"): False for part in without or ()}
    if cost:
        changes["costs"] = {**settings.costs, **dict(_cost(item, list(settings.costs)) for item in cost)}
    if max_cost is not None:
        changes["max_cost"] = max_cost
    return {"parser": parser, "lexicon": lexicon or (), "strict": strict, "settings": replace(settings, **changes)}


def _cost(item: str, edits: list[str]) -> tuple[str, float]:
    edit, _, number = item.partition("=")
    if edit not in edits or not number.replace(".", "", 1).isdecimal():
        raise typer.BadParameter(f"write EDIT=NUMBER, where EDIT is one of: {', '.join(edits)}.", param_hint="--cost")
    return edit, float(number)


def either(given: object, file: str | None, what: str) -> None:
    """Insist on arguments or on ``--file``, but not on both."""
    if (given is None) == (file is None):
        raise typer.BadParameter(f"give {what} or --file{', not both' * (file is not None)}.")
