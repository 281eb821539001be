"""The ``naturalli`` command. Each subcommand is a short call to the API, which is imported only when it runs."""

import atexit
import gc
import io
import os
import sys
from typing import Annotated

import typer

from naturalli import __version__
from naturalli.api.batches import collecting_rarely
from naturalli.cli import answering, indexes, judging, measuring, serving
from naturalli.cli.messages import FAILED, log_to_stderr, tell
from naturalli.errors import NaturalLIError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    *(answering.answer, answering.ask, answering.prove, answering.review),
    *(judging.entail, judging.verify, judging.polarity, judging.check),
    *(indexes.index, indexes.info),
    *(measuring.evaluate, measuring.train, measuring.download),
    serving.serve,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"naturalli {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Answer questions and check claims against your own text or tables, with a proof that can be checked."""
    if context.invoked_subcommand != "serve":  # a server's garbage must not pile up between requests
        context.with_resource(collecting_rarely())


def main(arguments: list[str] | None = None) -> None:
    """Run the command line, and exit."""
    if arguments is None:  # the process is ours, so the models need not be collected as it ends
        atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with log_to_stderr():
            app(arguments, prog_name="naturalli")
    except NaturalLIError as error:
        tell(f"error: {error}")
        sys.exit(FAILED)
    except OSError as error:
        tell(f"error: {os.fsdecode(error.filename) + ': ' if error.filename else ''}{error.strerror or error}.")
        sys.exit(FAILED)
