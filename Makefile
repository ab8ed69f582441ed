PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test test-server test-postgres test-browser lint lock

run: $(INSTALLED)
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: test-server test-postgres test-browser

test-server: $(INSTALLED)
	$(BIN)/pytest --ignore=tests/browser

# The tests that use the database, once more on a PostgreSQL of their own.
test-postgres: $(INSTALLED)
	TEST_POSTGRES=1 $(BIN)/pytest --ignore=tests/browser

# In a process of their own, because Playwright's event loop breaks later asyncio tests.
test-browser: $(INSTALLED)
	$(BIN)/pytest tests/browser

lint: $(INSTALLED) node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	SPIDER_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	npm run --silent types

lock:
	uv pip compile --universal --all-extras --python-version 3.11 --no-header --no-annotate \
		--quiet pyproject.toml --output-file requirements.lock

$(INSTALLED): requirements.lock
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Spiderweb needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.lock
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
