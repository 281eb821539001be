"""The trained weights, as a folder with ``model.json`` and ``networks.npz``."""

import io
import json
import zipfile
from dataclasses import dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from naturalli.errors import ModelError
from naturalli.qa.classifier import Classifier
from naturalli.qa.network import Network, Weights

FORMAT = 1
SHIPPED = Path(__file__).parent.parent / "data" / "models"
_SCALES = ("pair_mean", "pair_scale", "choice_scale")


@dataclass(frozen=True)
class Ranker:
    network: Network
    blend: dict[str, float]
    """A weight for each input in ``blend.PRIOR``."""


@dataclass(frozen=True)
class Model:
    classifiers: dict[str, Classifier]
    """The paper's four, and ``truth``, which judges a statement with no rivals."""
    sharpness: dict[str, float]
    """For each of the paper's systems, the factor that turns its scores into calibrated logits."""
    rankers: dict[str, Ranker]
    """``vectors`` for an index that has sentence vectors, and ``words`` for one that has none."""
    reader: dict[str, float]
    """The weights of the ranker's logit and of the neural reader's, in the ``reader`` system."""
    cross_encoder: dict[str, float]
    """A weight for each input in ``cross_encoder.PRIOR``. With none, close calls get no second look."""

    @classmethod
    def load(cls, folder: str | PathLike[str] | None = None) -> "Model":
        """The weights that ``naturalli train`` wrote to a folder, or those that ship."""
        return _shipped() if folder is None else _read(Path(folder))

    def save(self, folder: str | PathLike[str]) -> None:
        description: dict[str, Any] = {
            "format": FORMAT,
            "classifiers": {name: classifier._asdict() for name, classifier in self.classifiers.items()},
            "sharpness": self.sharpness,
            "reader": self.reader,
            "cross_encoder": self.cross_encoder,
            "rankers": {},
        }
        arrays: dict[str, Any] = {}
        for name, ranker in self.rankers.items():
            network = ranker.network
            names = {"pair_features": network.pair_names, "choice_features": network.choice_names}
            description["rankers"][name] = {"blend": ranker.blend, **names}
            parts = {part: getattr(network, part) for part in _SCALES} | network.weights._asdict()
            arrays |= {f"{name}.{part}": array for part, array in parts.items()}
        packed = io.BytesIO()
        np.savez(packed, **arrays)
        files = {"networks.npz": packed.getvalue(), "model.json": (json.dumps(description, indent=1) + "\n").encode()}
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
            for name, content in files.items():
                Path(folder, f"{name}.new").write_bytes(content)
            for name in files:
                Path(folder, f"{name}.new").replace(Path(folder, name))
        except OSError as error:
            raise ModelError(
                f"cannot write the model ({error.strerror})", "Name a folder that you can write to.", file=folder
            ) from error


@cache
def _shipped() -> Model:
    return _read(SHIPPED)


def _read(folder: Path) -> Model:
    try:
        description = json.loads((folder / "model.json").read_bytes())
        if description["format"] > FORMAT:
            cause = f"this model has format {description['format']}, and this release reads up to {FORMAT}"
            raise ModelError(cause, "Upgrade NaturalLI, or train the model again.", file=folder)
        with np.load(folder / "networks.npz") as arrays:
            rankers = {name: _ranker(name, description["rankers"][name], arrays) for name in ("vectors", "words")}
        classifiers = {
            name: Classifier(tuple(saved["weights"]), saved["bias"])
            for name, saved in description["classifiers"].items()
        }
        mix = description.get("cross_encoder", {})
        return Model(classifiers, description["sharpness"], rankers, description["reader"], mix)
    except OSError as error:
        mend = 'Name a folder that "naturalli train --out" wrote.'
        raise ModelError(f"cannot read a model here ({error.strerror})", mend, file=folder) from error
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise ModelError(
            "this is not a model for answering questions, or it is damaged", "Train it again.", file=folder
        ) from error


def _ranker(name: str, saved: dict[str, Any], arrays: Any) -> Ranker:
    mean, scale, choice_scale = (arrays[f"{name}.{part}"] for part in _SCALES)
    weights = Weights(*(arrays[f"{name}.{part}"] for part in Weights._fields))
    names = tuple(saved["pair_features"]), tuple(saved["choice_features"])
    return Ranker(Network(*names, mean, scale, choice_scale, weights), saved["blend"])
