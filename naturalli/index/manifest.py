"""The manifest, which names the files of one state of an index, and the head, which names the current manifest."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import xxhash

from naturalli.errors import StoreError
from naturalli.index.arrays import REBUILD, Stored, unopened

FORMAT = 2
HEAD = "naturalli-index.json"
SEGMENT_FILE = re.compile(r"[0-9a-f]{32}\.(records|keys|terms|vectors|manifest|tmp)")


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
    format: int = FORMAT

    @property
    def sentences(self) -> int:
        return sum(segment.sentences for segment in self.segments)

    @property
    def files(self) -> list[Stored]:
        return [stored for segment in self.segments for stored in segment.files.values()]

    def dumps(self) -> str:
        return _sealed(asdict(self))

    @classmethod
    def loads(cls, text: str | bytes, file: str | Path) -> "Manifest":
        with _unsealed(text, file) as body:
            segments = [{**s, "files": {kind: Stored(*f) for kind, f in s["files"].items()}} for s in body["segments"]]
            manifest = cls(Recipe(**body["recipe"]), tuple(SegmentEntry(**s) for s in segments), body["format"])
            for stored in manifest.files:
                _file_name(stored.name)
            return manifest

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        """The current one."""
        return Head.read(folder).manifest_in(folder)


@dataclass(frozen=True)
class Head:
    """The one file of a folder that changes, and all that opening reads. It does not grow with the index."""

    recipe: Recipe
    sentences: int
    manifest: str | Manifest
    """The name of the manifest's file. Format 1 had the manifest itself in the head's place."""

    def dumps(self) -> str:
        return _sealed({"format": FORMAT, **asdict(self)})

    @classmethod
    def read(cls, folder: Path) -> "Head":
        file = folder / HEAD
        try:
            text = file.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            mend = "Check the path, or build one with: naturalli index CORPUS --out FOLDER"
            raise StoreError("there is no index here", mend, file=folder) from None
        except OSError as error:
            raise StoreError(f"cannot be read: {error.strerror}", "Check its rights.", file=file) from None
        with _unsealed(text, file) as body:
            if body["format"] > 1:
                return cls(Recipe(**body["recipe"]), body["sentences"], _file_name(body["manifest"]))
        manifest = Manifest.loads(text, file)
        return cls(manifest.recipe, manifest.sentences, manifest)

    def manifest_in(self, folder: Path) -> Manifest:
        if isinstance(self.manifest, Manifest):
            return self.manifest
        try:
            return Manifest.loads((folder / self.manifest).read_bytes(), folder / self.manifest)
        except OSError as error:
            raise unopened(folder / self.manifest, error) from None


def _sealed(body: dict[str, Any]) -> str:
    return json.dumps({"format": body["format"], **body, "checksum": _checksum(body)}, indent=1)


@contextmanager
def _unsealed(text: str | bytes, file: str | Path) -> Iterator[dict[str, Any]]:
    """What ``_sealed`` was given. A field that the block finds missing or wrong is damage too."""
    try:
        body = json.loads(text)
        if body["format"] > FORMAT:
            cause = f"the index has format {body['format']}, and this release reads up to {FORMAT}"
            raise NewerFormat(cause, "Upgrade NaturalLI.", file=file)
        if body.pop("checksum") != _checksum(body):
            raise ValueError("checksum")
        yield body
    except (ValueError, LookupError, TypeError, AttributeError):
        raise StoreError("the manifest is damaged", REBUILD, file=file) from None


def _file_name(name: str) -> str:
    if not SEGMENT_FILE.fullmatch(name):
        raise ValueError("file name")
    return name


def _checksum(body: dict[str, Any]) -> str:
    fields = {name: value for name, value in body.items() if name != "format"}
    return xxhash.xxh3_64_hexdigest(json.dumps(fields, sort_keys=True).encode())
