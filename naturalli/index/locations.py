"""Where an index or a corpus is: a path or a URL."""

import os
import re
from collections.abc import Iterable

Location = str | os.PathLike[str]
Paths = Location | Iterable[Location]

_URL = re.compile(r"(?i)\s*(?:https?:/|\w{2,}://|(?:[^/:]+:.*@)?[\w.-]+:\d+/solr/)")
"""Also a URL whose scheme is mistyped or left out, which must not be echoed or become a folder's name."""
_CREDENTIALS = re.compile(r"(?s)^(\w+:/+)?.*@")


def is_url(location: Location) -> bool:
    return bool(_URL.match(os.fspath(location)))


def shown(location: Location) -> str:
    """The location without a URL's user name and password, even if they hold characters that needed escaping."""
    text = os.fspath(location)
    return re.split("[?#]", _CREDENTIALS.sub(r"\1", text.strip()))[0].rstrip("/") if is_url(text) else text


def listed(paths: Paths) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
