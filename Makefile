PYTHON ?= python3
BIN := .venv/bin

.PHONY: install run test bench drill lint peers peer-programs

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[cluster,dev]'
	touch $@

run: install
	$(BIN)/patchbay serve

# Reordering would leave the files with a few long tests to the end, on one worker.
test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

bench: install
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m tests.bench
	$(BIN)/python -m tests.bench.graphs
	$(BIN)/python -m tests.bench.memory

drill: install
	$(BIN)/python -m tests.bench.drill

# Tests against programs that others wrote, which are installed in $(PEERS).
PEERS ?= .peers
include tests/peers/install.mk

peers: install peer-programs
	PEERS=$(PEERS) $(BIN)/pytest tests/peers

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATCHBAY_DATA=$$(mktemp -d) $(BIN)/patchbay makemigrations --check --dry-run
