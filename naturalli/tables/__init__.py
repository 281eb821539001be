"""Checking statements against tables with programs (LPA, Chen et al. 2020; HeterTFV, Shi et al. 2020)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from naturalli.tables.evaluation import TableScore, evaluate
    from naturalli.tables.results import Verification
    from naturalli.tables.training import train
    from naturalli.tables.verifier import Verifier, load_tables, verify, verify_many

__all__ = ["TableScore", "Verification", "Verifier", "evaluate", "load_tables", "train", "verify", "verify_many"]
_MODULES = {"TableScore": "evaluation", "evaluate": "evaluation", "Verification": "results", "train": "training"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'verifier')}"), name)
