# make run | make quick | make test | make install | make link. Each redoes only what has changed.

PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses 2 --dist worksteal
DATABASE_TESTS := tests/bt_studio tests/formats \
  $(addprefix --ignore tests/bt_studio/,commands test_access.py test_plugins.py)
# Folders whose tests need no browser, server or long search.
QUICK_TESTS := $(addprefix tests/simulation/,trees files live pacman rts planetwars) \
  $(addprefix tests/evolution/,arena similarity stopping variation) \
  $(addprefix tests/bt_studio/,core maps projects trees)
# A stamp for each step, so that an interrupted step is redone.
PYTHON_READY := .venv/.installed
NODE_READY := frontend/node_modules/.installed
BUNDLE := bt_studio/static/.built
# Folders are listed too, since deleting a file changes only its folder.
BUNDLE_SOURCES := $(shell find frontend/src $(wildcard frontend/public)) $(wildcard frontend/*.json frontend/*.ts)

.PHONY: install run link quick test test-quick test-bounds test-servers test-frontend kernels checked-kernels lint

install: $(PYTHON_READY) $(BUNDLE)

run: install
	@exec $(BIN)/bt-studio serve $(if $(PORT),--port $(PORT))

link: $(PYTHON_READY)
	@$(BIN)/bt-studio link

quick: install
	@$(MAKE) --no-print-directory --jobs 3 lint test-quick test-frontend

test-quick: $(PYTHON_READY)
	$(PYTEST) -q $(QUICK_TESTS)

# Steps that use one core, or mostly wait, run side by side.
test:
	@$(MAKE) --no-print-directory --jobs 2 install
	@$(MAKE) --no-print-directory --jobs 3 kernels lint checked-kernels test-frontend
	$(PYTEST)
	@$(MAKE) --no-print-directory --jobs 2 test-servers test-bounds

test-frontend: $(NODE_READY)
	cd frontend && npm --silent test

test-bounds: $(PYTHON_READY)
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q -p no:cacheprovider tests/simulation

test-servers: install
	@if $(BIN)/python -c 'from bt_studio.cluster.throwaway import *; exit(not are_installed())'; \
	then set -x; BT_STUDIO_TEST_SERVERS=1 $(BIN)/pytest -q $(DATABASE_TESTS); \
	else echo "PostgreSQL or Redis is not installed, so the tests on them are skipped."; fi

kernels: $(PYTHON_READY)
	$(BIN)/python -m tests.compile_kernels

checked-kernels: $(PYTHON_READY)
	NUMBA_BOUNDSCHECK=1 $(BIN)/python -m tests.compile_kernels

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd frontend && npm run --silent check
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

define check_tools
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "BT Studio needs Python 3.11 or newer, and found: $$($(PYTHON) --version 2>/dev/null || echo none)." \
	    "To use another: make PYTHON=python3.12 $(MAKECMDGOALS)" >&2; exit 1; }
	@node -e 'const [a, b] = process.versions.node.split("."); process.exit(a * 100 + +b < 2019 ? 1 : 0)' 2>/dev/null || { \
	  echo "BT Studio needs Node.js 20.19 or newer, and found: $$(node --version 2>/dev/null || echo none)." >&2; exit 1; }
	@command -v npm >/dev/null || { echo "BT Studio needs npm, which comes with Node.js." >&2; exit 1; }
endef

$(PYTHON_READY): pyproject.toml
	$(check_tools)
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@echo "Installing Python packages. The first time, this takes a minute or two."
	BT_STUDIO_SKIP_BUNDLE=1 $(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

$(NODE_READY): frontend/package.json frontend/package-lock.json
	$(check_tools)
	cd frontend && npm ci --no-audit --no-fund
	@touch $@

$(BUNDLE): $(NODE_READY) $(BUNDLE_SOURCES)
	cd frontend && npm run --silent build
	@touch $@
