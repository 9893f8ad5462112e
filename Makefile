# Needs only Python 3.11 or later and make. Everything is installed inside this folder.
PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)
BIN := .venv/bin

.PHONY: demo test lint install lock

demo: install
	$(BIN)/findspot demo $(ARGS)

test: install
	$(BIN)/python scripts/ensure_browser.py
	$(BIN)/pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

lock: | $(UV)
	$(UV) pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

.venv/installed: pyproject.toml requirements.lock | $(UV)
	$(UV) venv --allow-existing --python $(PYTHON) .venv
	$(UV) pip install --compile-bytecode --python .venv --requirements requirements.lock --editable .
	touch $@

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
