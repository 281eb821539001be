"""The trained parts, and the folder that holds them."""

from __future__ import annotations

import hashlib
import os
import zipfile
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np

from naturalli.errors import ModelError
from naturalli.tables.judge import Judge
from naturalli.tables.ranker import Ranker

FORMAT = 1
SHIPPED = Path(__file__).parent.parent / "data" / "tables"
WEIGHTS = "programs.npz"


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
