"""Fact hashes, the mutation search, and proofs from one premise or several."""
