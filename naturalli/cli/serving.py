"""The command that serves the page and the JSON API."""

from typing import Annotated

from typer import Option

import naturalli
from naturalli.cli import options as shared
from naturalli.cli.messages import progress, tell


def serve(
    index: shared.Index = None,
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 picks a free port.")] = 8000,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. Whoever reaches it can read the knowledge base.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Another name that clients use for this server. May be repeated.")
    ] = None,
    strict: shared.Strict = False,
    lexicon: shared.Lexicon = None,
    parser: shared.Parser = "spacy",
    model: shared.Model = None,
) -> None:
    """Serve a web page and a JSON API."""
    from naturalli.web import server

    with server.listen(host, port) as listener:
        base = naturalli.KnowledgeBase(index, model=model, progress=progress, **shared.logic(parser, lexicon, strict))
        server.warm_up(base)
        tell(f"Serving {base.name} at {server.address(listener)} (Ctrl-C stops it)")
        server.run(base, listener, [host, *(allow_host or ())])
