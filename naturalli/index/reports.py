"""What a change to an index did, and what an index holds."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any

from naturalli.formats.records import Skipped
from naturalli.index.manifest import Recipe


@dataclass
class Summary:
    """The outcome of building, adding, removing or refreshing."""

    location: str
    sentences: int = 0
    """In the index now."""
    read: int = 0
    """Sentences in the files that were read, duplicates included."""
    duplicates: int = 0
    files: int = 0
    """Files that were read."""
    removed: list[str] = field(default_factory=list)
    """Documents that were removed, or replaced by their new text."""
    skipped: Counter[str] = field(default_factory=Counter)
    """How many pieces of text stated no fact, by reason."""
    skipped_files: list[Skipped] = field(default_factory=list)
    """Files that were not indexed, each with its reason."""
    regenerated: tuple[str, ...] = ()
    """Which of trees, keys, terms and vectors were stale, and were made again."""
    resumed: int = 0
    """Work units that an interrupted run had already done."""
    seconds: float = 0.0

    def skip(self, item: Skipped) -> None:
        if item.place is None:
            self.skipped_files.append(item)
        else:
            self.skipped[item.reason] += 1

    def to_dict(self) -> dict[str, Any]:
        files = [{"file": item.file, "reason": item.reason, "detail": item.text} for item in self.skipped_files]
        skipped = dict(self.skipped.most_common())
        return vars(self) | {"skipped": skipped, "skipped_files": files, "regenerated": list(self.regenerated)}


@dataclass(frozen=True)
class Info:
    """A description of an index."""

    location: str
    store: str
    """``embedded`` or ``solr``."""
    format: int
    sentences: int
    documents: dict[str, int]
    """Each document's path, and how many sentences are cited from it."""
    segments: int
    bytes: int
    """The size of the embedded form."""
    recipe: Recipe
    stale: tuple[str, ...]
    """What ``refresh`` would make again."""

    @property
    def vectors(self) -> bool:
        return self.recipe.vectors is not None

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"vectors": self.vectors, "stale": list(self.stale)}
