PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint requirements.lock --editable
PYTEST := $(BIN)/pytest
MATRIX := tests/test_who_may_see_what.py

# The tests run in parts, the longest first. Three at a time keep two cores busy, since tests wait.
QUICK := quick-browser quick-served quick-rest
SLOW := slow-packaging slow-browser slow-cluster postgres slow-rest
ifneq ($(filter test test-slow,$(MAKECMDGOALS)),)
MAKEFLAGS += --jobs=3 --output-sync=target
endif

.PHONY: run test test-slow $(QUICK) $(SLOW) solver translations lint lock

run: .venv/installed
	$(BIN)/spiderweb serve --host $(HOST) --port $(PORT)

test: $(QUICK)

test-slow: $(SLOW)

$(QUICK) $(SLOW): solver

# Never with other tests, because Playwright's event loop breaks later asyncio tests.
quick-browser:
	$(PYTEST) -m "not slow" tests/browser

quick-served:
	$(PYTEST) -m "served and not slow" --ignore=tests/browser

quick-rest:
	$(PYTEST) -m "not served and not slow" --ignore=tests/browser

slow-browser slow-cluster slow-packaging: slow-%:
	$(PYTEST) -m slow tests/$*

slow-rest:
	$(PYTEST) -m slow --ignore=tests/browser --ignore=tests/cluster --ignore=tests/packaging

# The tests that use the database, once more on a PostgreSQL of their own. Who may see what is
# decided in Python, so the long matrix of it runs once.
postgres:
	TEST_POSTGRES=1 $(PYTEST) --ignore=tests/browser --deselect=$(MATRIX)::test_each \
		--deselect=$(MATRIX)::test_shuffling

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
	uv pip compile --universal --all-extras --python-version 3.15 --upgrade --no-header --no-annotate \
		--quiet pyproject.toml --output-file requirements.lock

.venv/installed: pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 15) or sys.exit("Spiderweb needs Python 3.15 or later. Try: make PYTHON=python3.15")'
	$(PYTHON) -m venv --clear .venv
	$(INSTALL) .
	touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) ".[dev,postgres]"
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
