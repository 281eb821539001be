"""The manifest: the one file of an index that changes, and that names all the others."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import xxhash

from naturalli.errors import StoreError
from naturalli.index.arrays import REBUILD, Stored

FORMAT = 1
MANIFEST = "naturalli-index.json"
SEGMENT_FILE = re.compile(r"[0-9a-f]{32}\.(records|keys|terms|vectors|tmp)")


class NewerFormat(StoreError):
    """An index that a later release wrote. This one neither reads nor replaces it."""


@dataclass(frozen=True)
class Recipe:
    """The versions of everything that an index's contents depend on."""

    parser: str
    """What ``load_parser`` is given."""
    parser_version: str
    lexicon: str
    keys: str
    analysis: str
    vectors: str | None


@dataclass(frozen=True)
class SegmentEntry:
    sentences: int
    duplicates: int
    """Further records, kept in case the document that holds the first copy is removed."""
    length: int
    """The number of terms in all its sentences."""
    files: dict[str, Stored]


@dataclass(frozen=True)
class Manifest:
    recipe: Recipe
    segments: tuple[SegmentEntry, ...]

    @property
    def sentences(self) -> int:
        return sum(segment.sentences for segment in self.segments)

    @property
    def files(self) -> list[Stored]:
        return [stored for segment in self.segments for stored in segment.files.values()]

    def dumps(self) -> str:
        body = asdict(self)
        return json.dumps({"format": FORMAT, **body, "checksum": _checksum(body)}, indent=1)

    @classmethod
    def loads(cls, text: str | bytes, file: str | Path) -> "Manifest":
        try:
            body = json.loads(text)
            if (version := body.pop("format")) > FORMAT:
                cause = f"the index has format {version}, and this release reads up to {FORMAT}"
                raise NewerFormat(cause, "Upgrade NaturalLI.", file=file)
            if body.pop("checksum") != _checksum(body):
                raise ValueError("checksum")
            segments = [{**s, "files": {kind: Stored(*f) for kind, f in s["files"].items()}} for s in body["segments"]]
            manifest = cls(Recipe(**body["recipe"]), tuple(SegmentEntry(**segment) for segment in segments))
            if not all(SEGMENT_FILE.fullmatch(stored.name) for stored in manifest.files):
                raise ValueError("file name")
        except (ValueError, LookupError, TypeError, AttributeError):
            raise StoreError("the manifest is damaged", REBUILD, file=file) from None
        return manifest

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        try:
            return cls.loads((folder / MANIFEST).read_bytes(), folder / MANIFEST)
        except (FileNotFoundError, NotADirectoryError):
            mend = "Check the path, or build one with: naturalli index CORPUS --out FOLDER"
            raise StoreError("there is no index here", mend, file=folder) from None
        except OSError as error:
            raise StoreError(f"cannot be read: {error.strerror}", "Check its rights.", file=folder / MANIFEST) from None


def _checksum(body: dict[str, Any]) -> str:
    return xxhash.xxh3_64_hexdigest(json.dumps(body, sort_keys=True).encode())
