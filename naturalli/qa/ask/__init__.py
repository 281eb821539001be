"""Questions with no choices, answered by phrases of the knowledge base."""

from naturalli.qa.ask.asking import ask
from naturalli.qa.ask.results import Candidate, OpenAnswer

__all__ = ["Candidate", "OpenAnswer", "ask"]
