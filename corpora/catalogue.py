"""The public corpora that ``corpora.prepare`` knows: where each is, whose it is, and how to read it."""

import io
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from naturalli.formats.download import hub_address, parquet_rows
from naturalli.formats.text import read_lines

_AI2 = "https://s3-us-west-2.amazonaws.com/ai2-website/data"


@dataclass(frozen=True)
class Corpus:
    """A corpus of one sentence a line, once it is read."""

    about: str
    credit: str
    licence: str
    home: str
    address: str
    read: Callable[[Path], Iterator[str]]


def catalogue() -> dict[str, Corpus]:
    """The corpora by name."""
    return {
        "aristo-mini": Corpus(
            "about 1.2 million science sentences",
            "Allen Institute for AI",
            "those of its sources (CK-12 is CC BY-NC 3.0, Wikipedia CC BY-SA); treat it as non-commercial",
            "https://allenai.org/data/aristo-mini",
            "https://ai2-public-datasets.s3.amazonaws.com/aristo-mini/aristo-mini-corpus-v1.txt.gz",
            read_lines,
        ),
        "genericskb": Corpus(
            "GenericsKB-Best, about 1 million generic statements",
            "Bhakthavatsalam, Anastasiades and Clark 2020, Allen Institute for AI",
            "CC BY 4.0",
            "https://allenai.org/data/genericskb",
            hub_address("community-datasets/generics_kb", "generics_kb_best/train-00000-of-00001.parquet"),
            _generics,
        ),
        "openbook": Corpus(
            "OpenBookQA's 1,326 elementary science facts",
            "Mihaylov, Clark, Khot and Sabharwal 2018, Allen Institute for AI",
            "Apache 2.0",
            "https://allenai.org/data/open-book-qa",
            f"{_AI2}/OpenBookQA-V1-Sep2018.zip",
            lambda path: (line.strip().strip('"') for line in _member(path, "openbook.txt")),
        ),
        "arc": Corpus(
            "the ARC Corpus, about 14 million science sentences from the web",
            "Clark et al. 2018, Allen Institute for AI",
            "the terms in the archive's README; treat it as for non-commercial research",
            "https://allenai.org/data/arc",
            f"{_AI2}/ARC-V1-Feb2018.zip",
            lambda path: _member(path, "ARC_Corpus.txt"),
        ),
    }


def _generics(path: Path) -> Iterator[str]:
    """The statements, with the two relation names that some of them keep put into English."""
    for row in parquet_rows(path, "generic_sentence"):
        subject, isa, kind = (row["generic_sentence"] or "").partition(" isa ")
        article = "an" if kind[:1] in "aeiou" else "a"
        yield f"{subject} is {article} {kind}" if isa else subject.replace(" (part)", "")


def _member(path: Path, name: str) -> Iterator[str]:
    with zipfile.ZipFile(path) as archive:
        members = {Path(member).name: member for member in archive.namelist()}
        yield from io.TextIOWrapper(archive.open(members[name]), encoding="utf-8-sig")
