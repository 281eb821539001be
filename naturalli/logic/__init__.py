"""Natural logic: relations, projection, proofs and their checker. No I/O, and no parser."""
