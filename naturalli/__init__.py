"""Answer questions and check claims against your own text or tables, with a proof that can be checked."""

__version__ = "0.1.0"
