"""A question and a choice, reworded as the statement that the choice makes."""
