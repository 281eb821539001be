PYTHON ?= python3
BIN := .venv/bin

.PHONY: example test lint lexicon

example: .venv/installed
	$(BIN)/naturalli answer examples/question.json

test: .venv/installed
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy naturalli lexicon corpora benchmarks

.venv/installed: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@

lexicon: .venv/installed
	$(BIN)/python -m lexicon.build
