"""Reads the model-written problems in the folder ``cases``.

A line at the margin holds premises. Each indented line under it is a hypothesis, after a sign: + follows, - is
contradicted, ? is neither. A ~ after + or - says that the proof rests on an assumption, so it may not be strict.
"""

from pathlib import Path
from typing import NamedTuple

FILES = sorted((Path(__file__).parent / "cases").glob("*.txt"))
LABELS = {"+": "entailment", "-": "contradiction", "?": "neutral"}


class Case(NamedTuple):
    premises: str
    hypothesis: str
    label: str
    plausible: bool


def read_cases(path):
    cases, premises = [], ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            sign, hypothesis = line.split(maxsplit=1)
            cases.append(Case(premises, hypothesis, LABELS[sign[0]], "~" in sign))
        elif line and not line.startswith("#"):
            premises = line
    return cases
