"""The options that several commands share."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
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
Cost = Annotated[
    list[str] | None, Option(metavar="EDIT=N", help="Set the cost of word, deletion, operator, premise or assumption.")
]
Limit = Annotated[
    list[str] | None, Option(metavar="NAME=N", help="Set a limit of the search: max_cost, max_states or max_depth.")
]
Workers = Annotated[
    int | None, Option(metavar="N", min=1, help="The most processes for a large job. Default: one a core.")
]
Json = Annotated[bool, _flag("--json", "Print one JSON object a line.")]
Html = Annotated[
    Path | None, Option(metavar="FILE", callback=new_file(".html", ".htm"), help="Also write the results as a page.")
]
Csv = Annotated[Path | None, Option(metavar="FILE", callback=new_file(".csv"), help="Also write the results as CSV.")]
Arcs = Annotated[bool, _flag("--arcs", "Show the dependency trees.")]
Everything = Annotated[bool, _flag("--all", "Show the evidence and proofs that are folded away.")]


def logic(
    parser: str,
    lexicon: Sequence[Path] | None,
    strict: bool = False,
    without: Sequence[str] | None = None,
    cost: Sequence[str] | None = None,
    limit: Sequence[str] | None = None,
) -> "Options":
    """The API's keyword arguments for these options."""
    from naturalli import Settings

    defaults = Settings().to_dict()
    limits = {name: value for name, value in defaults.items() if name.startswith("max_")}
    changes: dict[str, Any] = {part.replace("-", "_"): False for part in without or ()}
    changes |= {"costs": _numbers("--cost", cost, defaults["costs"]), **_numbers("--limit", limit, limits)}
    return {"parser": parser, "lexicon": lexicon or (), "strict": strict, "settings": Settings(**changes)}


def _numbers(option: str, items: Sequence[str] | None, defaults: Mapping[str, float]) -> dict[str, float]:
    """Each ``NAME=NUMBER``, in the type of that name's default."""
    numbers = {}
    for item in items or ():
        name, _, number = item.replace("max-", "max_").partition("=")
        if name not in defaults or not number.replace(".", "", 1).isdecimal():
            raise typer.BadParameter(f"write NAME=NUMBER, with one of: {', '.join(defaults)}.", param_hint=option)
        numbers[name] = type(defaults[name])(float(number))
    return numbers


def spare(inputs: Iterable[str | None], **outputs: Path | None) -> None:
    """Refuse to write an option's file over one that is read."""
    for given, (option, path) in product(filter(None, inputs), outputs.items()):
        if path and path.exists() and os.path.exists(given) and path.samefile(given):
            raise typer.BadParameter(f"{given!r} is an input. Name another file.", param_hint=f"--{option}")


def either(given: str | list[str] | None, file: str | None, what: str) -> None:
    """Insist on sentences or on ``--file``, but not on both. A file's name is not taken for a sentence."""
    for text in [given] if isinstance(given, str) else given or ():
        if os.path.splitext(text)[1][1:] and os.path.isfile(text):
            raise typer.BadParameter(f"{text!r} is a file. To read it, put --file before it.")
    if (given is None) == (file is None):
        raise typer.BadParameter(f"give {what} or --file{', not both' * (file is not None)}.")
