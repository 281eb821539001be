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
	$(BIN)/lint-imports --no-cache

.venv/installed: setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	$(BIN)/python -m compileall -q naturalli
	touch $@

lexicon: .venv/installed
	$(BIN)/python -m lexicon.build
	$(BIN)/python -m lexicon.word_classes

# A local SolrCloud on loopback, from conda-forge. An empty SOLR_MODE starts a single server. CONDA may be mamba or conda.
CONDA ?= micromamba
SOLR_PORT ?= 8983
SOLR_MODE ?= --cloud
SOLR_ENV ?= $(CURDIR)/.solr/env
SOLR_DATA := $(CURDIR)/.solr/$(SOLR_PORT)
SOLR := JAVA_HOME="$(SOLR_ENV)/lib/jvm" SOLR_JETTY_HOST=127.0.0.1 SOLR_HOST=127.0.0.1 SOLR_ZK_EMBEDDED_HOST=127.0.0.1 \
	SOLR_PID_DIR="$(SOLR_DATA)" SOLR_LOGS_DIR="$(SOLR_DATA)/logs" SOLR_ULIMIT_CHECKS=false "$(SOLR_ENV)/bin/solr"

.PHONY: solr solr-stop test-solr

solr: $(SOLR_ENV)/bin/solr
	mkdir -p "$(SOLR_DATA)/home"
	cp -R "$(SOLR_ENV)/libexec/apache-solr/server/solr/configsets" "$(SOLR_DATA)/home"
	$(SOLR) start $(SOLR_MODE) -p $(SOLR_PORT) --solr-home "$(SOLR_DATA)/home" -m 2g --force

solr-stop:
	-$(SOLR) stop -p $(SOLR_PORT)

test-solr: .venv/installed solr
	NATURALLI_TEST_SOLR=http://127.0.0.1:$(SOLR_PORT)/solr $(BIN)/pytest tests/index; \
		status=$$?; $(MAKE) solr-stop; exit $$status

$(SOLR_ENV)/bin/solr:
	$(CONDA) create --yes --quiet --prefix "$(SOLR_ENV)" --channel conda-forge apache-solr=9.10.1 openjdk=21

# Writes the commands' present help and output into the manual.
.PHONY: docs
docs: .venv/installed
	$(BIN)/python -m tests.docs.manual

# Fits the answering weights again. DATA is the data folder; PUBLIC may name a finished index of the public corpus.
.PHONY: weights
weights: .venv/installed
	$(BIN)/python -m benchmarks.exams_words --data "$(DATA)" --out naturalli/data/models
	$(BIN)/python -m benchmarks.exams_fit --data "$(DATA)" --out naturalli/data/models $(if $(PUBLIC),--public "$(PUBLIC)")

# Trains the default parser again, in about an hour. It needs the trf extra.
.PHONY: parser
parser: .venv/installed
	$(BIN)/python -m benchmarks.syntax_lessons --data "$(DATA)" --out build/lessons
	$(BIN)/python -m benchmarks.syntax_fit build/lessons
