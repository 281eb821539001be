"""Knowledge bases: building them, and opening them from a folder or from Solr."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from naturalli.index.base import Index
    from naturalli.index.changes import add, build, refresh, remove, upload
    from naturalli.index.memory import MemoryIndex
    from naturalli.index.opening import info, knowledge_base, open_index
    from naturalli.index.reports import Info, Summary

__all__ = ["Index", "Info", "MemoryIndex", "Summary"]
__all__ += ["add", "build", "info", "knowledge_base", "open_index", "refresh", "remove", "upload"]

_MODULES = {"Index": "base", "MemoryIndex": "memory", "Info": "reports", "Summary": "reports"}
_MODULES |= dict.fromkeys(["add", "build", "refresh", "remove", "upload"], "changes")
_MODULES |= dict.fromkeys(["info", "knowledge_base", "open_index"], "opening")


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
