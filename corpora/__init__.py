"""The study guide's text, and commands that prepare public corpora."""
