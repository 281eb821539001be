"""Claims against a knowledge base, or against the context that they bring."""
