"""Where an index or a corpus is: a path or a URL."""

import os
import re
from collections.abc import Iterable

Location = str | os.PathLike[str]
Paths = Location | Iterable[Location]

_URL = re.compile(r"(?i)\s*https?:/")
_CREDENTIALS = re.compile(r"(?s)(?<=/)[^/].*@")


def is_url(location: Location) -> bool:
    return bool(_URL.match(os.fspath(location)))


def shown(location: Location) -> str:
    """The location without a URL's user name and password, even if they hold characters that needed escaping."""
    text = os.fspath(location)
    return re.split("[?#]", _CREDENTIALS.sub("", text.strip()))[0].rstrip("/") if is_url(text) else text


def listed(paths: Paths) -> list[str]:
    return [os.fspath(paths)] if isinstance(paths, str | os.PathLike) else [os.fspath(path) for path in paths]
