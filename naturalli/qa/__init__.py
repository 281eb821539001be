"""Questions to statements, evidence, ranking and evaluation."""
