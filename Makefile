PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint requirements.lock --editable
PYTEST = $(BIN)/pytest -m "$(TESTS)"
TESTS := not slow

.PHONY: run test test-slow test-server test-postgres test-browser solver translations lint lock

run: .venv/installed
	$(BIN)/spiderweb serve --host $(HOST) --port $(PORT)

test: test-server test-browser test-postgres

test-slow:
	$(MAKE) test TESTS=slow

test-server: solver
	$(PYTEST) --ignore=tests/browser

# The tests that use the database, once more on a PostgreSQL of their own.
test-postgres: solver
	TEST_POSTGRES=1 $(PYTEST) --ignore=tests/browser

# In a process of their own, because Playwright's event loop breaks later asyncio tests.
test-browser: solver
	$(PYTEST) tests/browser

# Compiled once here, or each test's server would start on it.
solver: .venv/installed-dev
	$(BIN)/python -c "import games.solver; games.solver.warm()"

translations: .venv/installed
	$(BIN)/spiderweb translations

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	SPIDER_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	npm run --silent types

lock:
	uv pip compile --universal --all-extras --python-version 3.11 --no-header --no-annotate \
		--quiet pyproject.toml --output-file requirements.lock

.venv/installed: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Spiderweb needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(INSTALL) .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) ".[dev,postgres]"
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
