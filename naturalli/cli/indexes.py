"""The commands that make and describe indexes: index and info."""

from typing import Annotated

import typer
from typer import Argument, Option

from naturalli.cli import options as shared
from naturalli.cli.messages import progress
from naturalli.cli.output import Output


def index(
    out: Annotated[str, Option("--out", "-o", metavar="INDEX", help="A folder, or the URL of a Solr collection.")],
    corpus: Annotated[
        list[str] | None, Argument(metavar="CORPUS...", help="Files and folders; - is standard input.")
    ] = None,
    add: Annotated[bool, Option("--add", help="Add these documents to the index, or update them.")] = False,
    remove: Annotated[bool, Option("--remove", help="Remove these documents from the index.")] = False,
    refresh: Annotated[bool, Option("--refresh", help="Bring the index up to this release.")] = False,
    vectors: Annotated[bool, Option(help="Store sentence vectors: better answers, slower indexing.")] = True,
    workers: shared.Workers = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Do the work on this Dask cluster.")] = None,
    parser: shared.Parser = "spacy",
    as_json: shared.Json = False,
) -> None:
    """Index documents as a knowledge base.

    An index that is already there is replaced in one step, unless --add, --remove or --refresh is given.
    """
    from naturalli import index as indexes

    if add + remove + refresh > 1:
        raise typer.BadParameter("give only one of --add, --remove and --refresh.")
    if bool(corpus) == refresh:
        raise typer.BadParameter("--refresh takes no documents." if refresh else "name the files or folders.")
    if (add or remove or refresh) and (parser != "spacy" or not vectors):
        raise typer.BadParameter("an index keeps its parser and vectors. To change them, build it again.")
    paths = corpus or []
    if remove:
        summary = indexes.remove(paths, out, workers=workers, progress=progress)
    elif refresh:
        summary = indexes.refresh(out, workers=workers, scheduler=scheduler, progress=progress)
    elif add:
        summary = indexes.add(paths, out, workers=workers, scheduler=scheduler, progress=progress)
    else:
        summary = indexes.build(
            paths, out, parser=parser, vectors=vectors, workers=workers, scheduler=scheduler, progress=progress
        )
    Output("Index", as_json).finish([summary])


def info(
    index: Annotated[str, Argument(metavar="INDEX", help="An index's folder or Solr URL.")],
    as_json: shared.Json = False,
    everything: Annotated[bool, Option("--all", help="List the documents, however many there are.")] = False,
) -> None:
    """Describe an index, and verify its files."""
    from naturalli import index as indexes

    Output("Index", as_json, everything=everything).finish([indexes.info(index)])
