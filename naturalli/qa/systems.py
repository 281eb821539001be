"""The names that ``--system`` takes."""

from collections.abc import Iterable

from naturalli.errors import InputError

PAPER_SYSTEMS = (
    "solr",
    "classifier",
    "classifier+solr",
    "evaluation",
    "evaluation+solr",
    "naturalli",
    "naturalli+solr",
    "naturalli+solr+classifier",
)
"""The rows of the results table of Angeli, Nayak and Manning (2016), in its order."""
SYSTEMS = (*PAPER_SYSTEMS, "best", "reader")


def named(systems: Iterable[str] | str) -> tuple[str, ...]:
    """The systems with these names, where ``all`` is the paper's eight and ``best``."""
    found: list[str] = []
    for name in [systems] if isinstance(systems, str) else systems:
        system = name.lower().replace(" ", "")
        if system != "all" and system not in SYSTEMS:
            raise InputError(f'there is no system called "{name}"', f"Choose from: {', '.join(SYSTEMS)}.")
        found.extend((*PAPER_SYSTEMS, "best") if system == "all" else [system])
    return tuple(dict.fromkeys(found))
