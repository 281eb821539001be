"""The model-written documents, and the claims and questions about them."""

import csv
from pathlib import Path
from typing import NamedTuple

from naturalli.formats.records import Claim

FOLDER = Path(__file__).parent / "claims_data"


class Labelled(NamedTuple):
    claim: Claim
    """Its context is its document."""
    change: str
    """What was altered, or ``none`` in a faithful claim."""

    @property
    def faithful(self) -> bool:
        return self.change == "none"


def rows_of(name: str) -> list[dict[str, str]]:
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def labelled(name: str) -> list[Labelled]:
    """The claims of ``development`` or ``heldout``."""
    documents = {path.stem: path.read_text("utf-8") for path in (FOLDER / name).glob("*.md")}
    return [
        Labelled(Claim(row["document"], row["claim"], (documents[row["document"]],)), row["change"])
        for row in rows_of(name)
    ]
