"""The trained parts, and the folder that holds them."""

from __future__ import annotations

import hashlib
import json
import os
import zipfile
from dataclasses import asdict, dataclass, fields
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from naturalli.errors import ModelError
from naturalli.tables.judge import Judge
from naturalli.tables.ranker import Ranker

if TYPE_CHECKING:
    from naturalli.tables.network.runtime import Network

FORMAT = 1
SHIPPED = Path(__file__).parent.parent / "data" / "tables"
WEIGHTS, NETWORK_SETTINGS = "programs.npz", "network.json"


def fingerprint(*parts: object) -> str:
    """A checkpoint's name. It changes with the parts and with this package's code, so none is ever stale."""
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return hashlib.sha256(code + repr(parts).encode()).hexdigest()[:16]


def save_arrays(path: Path, **arrays: np.ndarray) -> None:
    """Write beside the target and rename, so that a killed run leaves no half of a file."""
    draft = path.with_suffix(".part.npz")
    np.savez_compressed(draft, allow_pickle=False, **arrays)
    draft.replace(path)


@dataclass(frozen=True)
class Model:
    ranker: Ranker
    judge: Judge
    folder: Path = SHIPPED  # where its network is, if it has one

    @cached_property
    def about_network(self) -> dict[str, Any]:
        """The network's settings, and its weight beside the judge; empty if there is no network."""
        path = self.folder / NETWORK_SETTINGS
        try:
            return dict(json.loads(path.read_bytes())) if path.exists() else {}
        except (OSError, TypeError, ValueError) as error:
            raise ModelError("the network is damaged", "Train it again.", file=path) from error

    @cached_property
    def network(self) -> Network:
        from naturalli.tables.network.runtime import Network

        return Network(self.folder, self.about_network)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        save_arrays(folder / WEIGHTS, format=np.array(FORMAT), **asdict(self.ranker), **asdict(self.judge))

    @staticmethod
    def load(folder: str | os.PathLike[str] | None = None) -> Model:
        """The model that training wrote to a folder; by default, the one that ships."""
        return _shipped() if folder is None else _read(Path(folder) / WEIGHTS)


@cache
def _shipped() -> Model:
    return _read(SHIPPED / WEIGHTS)


def _read(path: Path) -> Model:
    try:
        with np.load(path, allow_pickle=False) as arrays:
            if int(arrays["format"]) > FORMAT:
                raise ModelError("the model is from a newer release of NaturalLI", "Upgrade NaturalLI.", file=path)
            ranker, judge = ({field.name: arrays[field.name] for field in fields(part)} for part in (Ranker, Judge))
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
        cause = "there is no table model here" if isinstance(error, FileNotFoundError) else "the model is damaged"
        raise ModelError(cause, "Name a folder that `naturalli train --task tables` wrote.", file=path) from error
    return Model(Ranker(**ranker), Judge(**judge), path.parent)
