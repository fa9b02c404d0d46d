PYTHON ?= python3
BIN := .venv/bin

.PHONY: install install-dev run test bench drill soak lint peers peer-programs

# `install` brings what serving needs. `install-dev` adds the extras and the test tools.
install: .venv/installed
install-dev: .venv/installed-dev

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[cluster,otel,dev]'
	touch .venv/installed $@

run: install
	$(BIN)/patchbay serve

# Reordering would leave the files with a few long tests to the end, on one worker.
test: install-dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

bench: install-dev
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m tests.bench
	$(BIN)/python -m tests.bench.graphs
	$(BIN)/python -m tests.bench.memory

drill: install-dev
	$(BIN)/python -m tests.bench.drill

# As in `make soak KILLS=200 SEED=7 CLUSTER=1`.
KILLS ?= 100
SEED ?= 1
soak: install-dev
	$(BIN)/python -m tests.soak --kills $(KILLS) --seed $(SEED) $(if $(CLUSTER),--cluster)

# Tests against programs that others wrote, which are installed in $(PEERS).
PEERS ?= .peers
include tests/peers/install.mk

peers: install-dev peer-programs
	PEERS=$(PEERS) $(BIN)/pytest tests/peers

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	PATCHBAY_DATA=$$(mktemp -d) $(BIN)/patchbay makemigrations --check --dry-run
