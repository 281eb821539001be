"""What NaturalLI knows about words: the compiled word graph, the operator tables and a user's own links."""

from collections.abc import Iterable
from functools import lru_cache
from os import PathLike
from pathlib import Path

from naturalli.errors import InputError
from naturalli.lexicon.lexicon import Lexicon
from naturalli.lexicon.links import ONE_EVENT, Link

__all__ = ["ONE_EVENT", "Lexicon", "Link", "load"]


def load(user_files: Iterable[str | PathLike[str]] | str | PathLike[str] = ()) -> Lexicon:
    """The built-in lexicon with the links of the user's files. It is loaded once, and again if a file changes.

    >>> load().relate("poodle", "animal", "n").relation
    'forward'
    """
    paths = [Path(user_files)] if isinstance(user_files, str | PathLike) else [Path(file) for file in user_files]
    try:
        stamps = tuple((status.st_mtime_ns, status.st_size) for status in map(Path.stat, paths))
    except OSError as error:
        cause = f"cannot read this lexicon file ({error.strerror})"
        raise InputError(cause, "Check its path.", file=error.filename) from error
    return _load(tuple(path.absolute() for path in paths), stamps)


@lru_cache(8)
def _load(paths: tuple[Path, ...], stamps: tuple[tuple[int, int], ...]) -> Lexicon:
    return Lexicon(paths)
