"""Text to Universal Dependencies trees."""

from functools import cache
from os import PathLike, fspath
from pathlib import Path

from naturalli.errors import ModelError
from naturalli.syntax.parser import MAX_WORDS, Parser
from naturalli.syntax.tree import ROOT, Tree, Word

__all__ = ["MAX_WORDS", "ROOT", "Parser", "Tree", "Word", "load_parser"]


def load_parser(name: str | PathLike[str] = "spacy") -> Parser:
    """The parser called ``spacy``, ``trf`` or ``stanza``, or the one in a model folder. Each is loaded once."""
    return _load(fspath(name))


@cache
def _load(name: str) -> Parser:
    from naturalli.syntax import tuning
    from naturalli.syntax.models import MODELS, locate
    from naturalli.syntax.spacy_parser import SpacyParser
    from naturalli.syntax.stanza_parser import StanzaParser

    if name == "stanza":
        return StanzaParser()
    if name in MODELS:
        return SpacyParser(locate(MODELS[name]), tuning.WEIGHTS if name == "spacy" else None)
    folder = Path(name).expanduser()
    if (folder / "config.cfg").is_file():
        return SpacyParser(folder)
    if (folder / "resources.json").is_file():
        return StanzaParser(folder)
    raise ModelError(f'there is no parser called "{name}"', "Choose spacy, trf or stanza, or name a model's folder.")
