"""Our weights for the default spaCy model, which was trained further on textbook prose."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from spacy.language import Language

WEIGHTS = Path(__file__).parents[1] / "data/models/parser.npz"


def parameters(nlp: "Language") -> Iterator[tuple[str, Any, str]]:
    """Each array of a pipeline's weights: its name in the file, its layer, and its name there."""
    for pipe in ("tok2vec", "tagger", "parser"):
        for number, layer in enumerate(nlp.get_pipe(pipe).model.walk()):  # type: ignore[attr-defined]
            yield from ((f"{pipe}.{number}.{name}", layer, name) for name in layer.param_names if layer.has_param(name))


def apply(nlp: "Language", file: Path) -> None:
    with np.load(file) as arrays:
        for key, layer, name in parameters(nlp):
            layer.set_param(name, arrays[key].astype(np.float32))


def save(nlp: "Language", file: Path) -> None:
    arrays: dict[str, Any] = {key: layer.get_param(name).astype(np.float16) for key, layer, name in parameters(nlp)}
    np.savez(file, **arrays)
