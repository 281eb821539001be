"""Where downloaded models and automatic indexes live. Everything there can be made again."""

import os
from pathlib import Path

from platformdirs import user_cache_dir


def cache_dir(*parts: str) -> Path:
    """A folder under the cache, created if need be. ``NATURALLI_CACHE`` moves the cache."""
    folder = Path(os.environ.get("NATURALLI_CACHE") or user_cache_dir("naturalli"), *parts)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
