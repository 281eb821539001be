"""Claims against a knowledge base, or against the context that they bring."""

from naturalli.qa.claims.checking import prove
from naturalli.qa.claims.results import ClaimResult

__all__ = ["ClaimResult", "prove"]
