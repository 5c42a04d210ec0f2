PYTHON ?= python3
# An environment keeps the Python that made it, so name another for a second Python.
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test browser-test lint wheel-check install-check bench

run: $(VENV)/.app
	$(BIN)/streamlit run app.py $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -n 2 --dist loadfile --ignore tests/browser $(ARGS)

browser-test: $(VENV)/.dev
	$(BIN)/python -m scripts.ensure_chromium
	$(BIN)/pytest -n 2 tests/browser $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

wheel-check: $(VENV)/.dev
	$(BIN)/python -m scripts.ensure_chromium
	$(BIN)/python -m scripts.check_install wheel

install-check: $(VENV)/.dev
	$(BIN)/python -m scripts.ensure_chromium
	$(BIN)/python -m scripts.check_install $(ARGS)

bench: $(VENV)/.dev
	$(BIN)/python -m scripts.ensure_chromium
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.app: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

$(VENV)/.dev: requirements.txt pyproject.toml regcore/__init__.py | $(BIN)/python
	$(BIN)/pip install --quiet -e ".[dev]"
	touch $@
