PYTHON ?= python3
BIN := .venv/bin

# A strict editable install links each file by name, so it is repeated when the list of files changes.
FILES := $(shell find app cypher etl resolver -type f ! -name '*.pyc' | LC_ALL=C sort | cksum | cut -d' ' -f1)
INSTALLED := build/installed-$(FILES)

.PHONY: demo test lint

demo: $(INSTALLED)
	$(BIN)/namesakes --workspace build/demo run examples/papers.jsonl
	$(BIN)/namesakes --workspace build/demo works "Wei Wang"

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The demo's invented people never go into a server of the user's.
unexport NEO4J_URI

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "namesakes needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml $(BIN)/pip
	@echo "Installing into .venv. The first time takes a few minutes."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]' --config-settings editable_mode=strict
	rm -f build/installed-*
	touch $@
