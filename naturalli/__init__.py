"""Answer questions and check claims against your own text or tables, with a proof that can be checked."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from naturalli.api.entailment import entail, entail_batch, polarity, polarity_batch
    from naturalli.api.evaluation import evaluate
    from naturalli.api.knowledge import KnowledgeBase
    from naturalli.api.models import download, train
    from naturalli.api.proofs import check
    from naturalli.api.tables import verify, verify_batch
    from naturalli.errors import InputError, LimitError, ModelError, NaturalLIError, StoreError
    from naturalli.search.settings import Settings

__version__ = "0.1.0"
__all__ = [
    "InputError",
    "KnowledgeBase",
    "LimitError",
    "ModelError",
    "NaturalLIError",
    "Settings",
    "StoreError",
    "check",
    "download",
    "entail",
    "entail_batch",
    "evaluate",
    "polarity",
    "polarity_batch",
    "train",
    "verify",
    "verify_batch",
]

_NAMES = {
    "api.entailment": ("entail", "entail_batch", "polarity", "polarity_batch"),
    "api.evaluation": ("evaluate",),
    "api.knowledge": ("KnowledgeBase",),
    "api.models": ("download", "train"),
    "api.proofs": ("check",),
    "api.tables": ("verify", "verify_batch"),
    "errors": ("InputError", "LimitError", "ModelError", "NaturalLIError", "StoreError"),
    "search.settings": ("Settings",),
}


def __getattr__(name: str) -> Any:
    """Import a public name when it is first used, so that importing the package costs nothing."""
    for module, names in _NAMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
