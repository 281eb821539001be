"""The options that everything built on natural logic shares, and the parts that they load."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, TypedDict

from naturalli.formats.text import Source
from naturalli.lexicon import load
from naturalli.search.settings import Settings
from naturalli.syntax import Parser, load_parser

if TYPE_CHECKING:
    from naturalli.search.prover import Prover


class Options(TypedDict, total=False):
    """Keyword arguments, named as on the command line."""

    parser: Source
    """``spacy``, ``trf``, ``stanza`` or a model's folder."""
    lexicon: Source | Iterable[Source]
    """Files of the user's own word relations."""
    strict: bool
    """Refuse proofs that have a plausible step."""
    settings: Settings | None
    """Edit costs, and the switches for the paper's extensions."""


class Engine:
    """The lexicon, the settings, and the parser and prover, which load when they are first needed."""

    def __init__(
        self,
        parser: Source = "spacy",
        lexicon: Source | Iterable[Source] = (),
        strict: bool = False,
        settings: Settings | None = None,
    ) -> None:
        settings = settings or Settings()
        self.settings = replace(settings, strict=True) if strict else settings
        self.lexicon, self.parser_name = load(lexicon), parser

    @cached_property
    def parser(self) -> Parser:
        return load_parser(self.parser_name)

    @cached_property
    def prover(self) -> "Prover":
        from naturalli.search.prover import Prover

        return Prover(self.lexicon, self.settings)
