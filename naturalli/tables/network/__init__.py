"""HeterTFV (Shi et al. 2020): a graph network over the statement, the table and the top programs."""
